package conversion_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var seeds = flag.Uint64("seeds", 12, "how many random configurations each resource gets")

func shipped(t testing.TB) *model.Model {
	session, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Repo()}, Downstreams: []string{"terraform-google-conversion"}})
	rig.Must(t, err)
	return session.Model(session.Downstreams[0]).Filter(nil, func(r *model.Resource) bool { return !r.IAMOnly })
}

// configurations returns the smallest configuration of a resource, the fullest and some random
// ones, by the name of the object. Secrets and server defaults are left out, as they are not meant
// to survive the trip.
func configurations(r *model.Resource) map[string]synth.Config {
	configs := map[string]synth.Config{}
	for seed := range *seeds + 2 {
		maker := synth.Maker{Resource: r, Label: fmt.Sprint("seed", seed), Omit: func(f *model.Field) bool {
			return f.Sensitive || f.Name == model.Named(r.Fields, "name").UniqueFrom
		}}
		maker.Hint = func(f *model.Field, n int) any {
			if f.Name == "node_locations" {
				return fmt.Sprintf("us-central1-%c", 'b'+n) // a cluster's own zone goes without saying
			}
			return nil
		}
		config := maker.Random(seed)
		switch seed {
		case 0:
			config = maker.Minimal()
		case 1:
			config = maker.Full()
		}
		s := r.Table.Mapping.Scope(nil, config)
		for f := range model.Walk(r.Fields) {
			if v := synth.Get(config, f); v != nil && f.ServerDefault != nil && s.Same(f.Field, f.ServerDefault, v) {
				config, _ = maker.Without(config, f)
			}
		}
		name := strings.ToLower(r.Name) + "-" + maker.Label
		config["name"], configs[name] = name, config
	}
	return configs
}

// shortImage is the warning that a bare image name may be an image or a family.
var shortImage = regexp.MustCompile(`warning: \S+: the image may be any of .*\n`)

// lenientRoot is the shipped root without the hooks that refuse conflicts, which random configurations have.
func lenientRoot(t *testing.T) string {
	root := rig.CopyRepo(t)
	rig.Replace(t, root, "products/compute/Instance.yaml", "  - CheckInstance\n", "")
	rig.Replace(t, root, "products/compute/Reservation.yaml", "  - CheckReservation\n", "")
	rig.Replace(t, root, "products/container/Cluster.yaml", "  - CheckClusterConflicts\n", "")
	rig.Replace(t, root, "products/container/NodePool.yaml", "  - CheckPoolConflicts\n", "")
	return root
}

func TestAssetIsTheCreateRequestAndSurvivesARoundTrip(t *testing.T) {
	t.Parallel()
	root := lenientRoot(t)
	for r := range shipped(t).Resources() {
		t.Run(r.Type, func(t *testing.T) {
			t.Parallel()
			c, configs := newCloud(t), configurations(r)
			c.root = root
			var text strings.Builder
			for name, config := range configs {
				text.WriteString(synth.HCL(r, name, config))
			}
			tf := c.workspace(text.String())
			assets, stderr := c.Assets(tf.PlanJSON())
			same(t, "", shortImage.ReplaceAllString(stderr, ""))
			same(t, len(configs), len(assets))

			requests := c.createRequests(tf, r.Table.RequestWrapper)
			hcl, stderr := c.HCL(assets)
			same(t, "", stderr)
			again, _ := c.Assets(c.workspace(importBlock.ReplaceAllString(hcl, "")).PlanJSON())
			after := byAddress(again)
			for address, asset := range byAddress(assets) {
				name := strings.TrimPrefix(address, r.Type+".")
				if diff := cmp.Diff(requests[name], mapping.Dig(asset, "resource.data")); diff != "" {
					t.Errorf("%s: the asset (+) is not the create request (-):\n%s", name, diff)
				}
				if diff := cmp.Diff(asset, after[address]); diff != "" {
					t.Errorf("%s: the asset changes on its way through HCL:\n%s", name, diff)
				}
			}
		})
	}
}

// createRequests applies the saved plan to a server that refuses every write, and returns the
// objects that were asked for, by name.
func (c *cloud) createRequests(tf *rig.Terraform, wrapper string) map[string]any {
	defer c.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if req.Method == http.MethodGet {
			return next()
		}
		return fake.Error(http.StatusBadRequest, "invalid", "only recorded")
	})()
	tf.Fails("only recorded", "apply", terraform.PlanFile)
	objects := map[string]any{}
	for _, req := range c.Writes() {
		var object any
		text, _ := json.Marshal(req.Body)
		rig.Must(c.t, json.Unmarshal(text, &object))
		if wrapper != "" {
			object = mapping.Dig(object, wrapper)
		}
		objects[mapping.Text(mapping.Dig(object, "name"))] = object
	}
	return objects
}
