// Package unchanged holds each field of the shipped resources to one rule: with an unchanged
// configuration, after an import or after ignore_changes is dropped, nothing is replaced, restarted or
// reset that HashiCorp's provider leaves alone, and drift never plans a replacement.
//
// It calls providers over their protocol, with no Terraform. This file sets that up, for conformance tests too.
package unchanged

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Shipped has the resources that the rule covers, by provider.
var Shipped = map[string][]string{
	"google": {"google_compute_instance", "google_compute_reservation", "google_container_cluster", "google_container_node_pool"},
	"aws":    {"aws_eks_cluster", "aws_eks_node_group"},
}

// Bench is one field's edit, a fake, and the providers that talk to it.
type Bench struct {
	*verify.Edit
	*testing.T
	// Other is nil unless the run has a second provider.
	Ours, Other *plugin.Provider
	cloud       *cloud.Cloud
}

// EachField runs a test for each field of a provider's shipped resources. other may be the binary of a
// second provider.
func EachField(t *testing.T, provider, other string, test func(*Bench)) {
	downstream := "terraform-provider-" + provider
	session := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Repo()}, Downstreams: []string{downstream}})
	m, blueprint := session.Model(session.Downstreams[0]), &cloud.Blueprint{}
	rig.Must(t, blueprint.Add(t.Context(), session.Project, session.Downstreams[0], m))
	var edits []*verify.Edit
	for r := range m.Resources() {
		if slices.Contains(Shipped[provider], r.Type) {
			more, err := verify.Edits(session.Project, blueprint, r)
			if rig.Must(t, err); len(more) == 0 {
				t.Fatalf("%s has no field to try", r.Type)
			}
			edits = append(edits, more...)
		}
	}
	t.Logf("%d fields", len(edits))
	ours := terraform.ProviderFile(rig.Provider(t, rig.Repo(), downstream), provider)

	// A provider takes one call at a time, and spends some of it between polls.
	const workers = 4
	var taken atomic.Int64
	for range workers {
		t.Run("worker", func(t *testing.T) {
			t.Parallel()
			server, err := blueprint.Start(0)
			rig.Must(t, err)
			t.Cleanup(server.Close)
			b := Bench{cloud: server, Ours: start(t, ours, server)}
			if other != "" {
				b.Other = start(t, other, server)
			}
			for next := int(taken.Add(1)); next <= len(edits); next = int(taken.Add(1)) {
				b.Edit = edits[next-1]
				t.Run(b.Resource.Type+"."+b.Field.Path(), func(t *testing.T) {
					b.T = t
					test(&b)
				})
			}
		})
	}
}

// start runs a provider that can reach only the fake, which refuses requests for any other host.
func start(t *testing.T, binary string, server *cloud.Cloud) *plugin.Provider {
	env := append(slices.Concat(server.Env(), eks.Env(server.Address)),
		"HTTPS_PROXY="+server.Address, "HTTP_PROXY="+server.Address, "HOME="+t.TempDir(),
		"GCE_METADATA_HOST="+strings.TrimPrefix(server.Address, "http://"), "GOGC=800", "TF_LOG_SDK=off")
	provider, err := plugin.Start(t.Context(), binary, os.TempDir(), env, nil)
	rig.Must(t, err)
	t.Cleanup(provider.Close)
	empty, err := provider.Settings().Decode(hcl.EmptyBody(), nil)
	rig.Must(t, err)
	settings := empty.AsValueMap()
	for _, name := range []string{"skip_credentials_validation", "skip_requesting_account_id"} {
		if _, has := settings[name]; has {
			settings[name] = cty.True
		}
	}
	if _, has := settings["poll_interval"]; has {
		settings["poll_interval"] = cty.StringVal("10ms")
	}
	rig.Must(t, provider.Configure(t.Context(), cty.ObjectVal(settings)))
	return provider
}

// Type is the resource's type.
func (b *Bench) Type() plugin.Type { return plugin.Type{Name: b.Resource.Type} }

// Config evaluates a configuration for a provider.
func (b *Bench) Config(p *plugin.Provider, config synth.Config) (plugin.Config, error) {
	file, diags := hclsyntax.ParseConfig([]byte(synth.HCL(b.Resource, "it", config)), "main.tf", hcl.InitialPos)
	if diags.HasErrors() {
		return plugin.Config{}, diags
	}
	v, err := p.Of(b.Type()).Decode(file.Body.(*hclsyntax.Body).Blocks[0].Body, nil)
	return plugin.Config{Value: v}, err
}

// Unset returns the field's configuration with the field taken out and nothing else changed, or nil
// if the field is needed.
func (b *Bench) Unset() synth.Config {
	if b.Without == nil {
		return nil
	}
	config := synth.Clone(b.With)
	holder := config
	if b.Field.Parent != nil {
		holder = mapping.First(synth.Get(config, b.Field.Parent))
	}
	delete(holder, b.Field.Name)
	return config
}

// Plan plans a configuration.
func (b *Bench) Plan(p *plugin.Provider, prior *plugin.Object, config synth.Config) (*plugin.Plan, error) {
	evaluated, err := b.Config(p, config)
	if err != nil {
		return nil, err
	}
	return p.Plan(b.Context(), b.Type(), prior, evaluated)
}

// Apply brings an object, or none, to a configuration.
func (b *Bench) Apply(p *plugin.Provider, prior *plugin.Object, config synth.Config) (*plugin.Object, error) {
	plan, err := b.Plan(p, prior, config)
	if err != nil {
		return nil, err
	}
	return p.Apply(b.Context(), b.Type(), plan)
}

// Import imports an object afresh.
func (b *Bench) Import(p *plugin.Provider, o *plugin.Object) (*plugin.Object, error) {
	return p.Import(b.Context(), b.Type(), o.Value.GetAttr("id").AsString())
}

// Must ends the field's test on an error.
func (b *Bench) Must(o *plugin.Object, err error) *plugin.Object {
	b.Helper()
	rig.Must(b.T, err)
	return o
}

// Open has our provider open and refresh a stored object.
func (b *Bench) Open(stored *plugin.Object) *plugin.Object {
	b.Helper()
	return b.Must(b.Ours.Refresh(b.Context(), b.Type(), b.Must(b.Ours.Open(b.Context(), b.Type(), stored))))
}

// WantLeftAlone applies a configuration with our provider, which must neither replace the object nor write to it.
func (b *Bench) WantLeftAlone(situation string, prior *plugin.Object, config synth.Config) {
	b.Helper()
	plan, err := b.Plan(b.Ours, prior, config)
	if err != nil {
		b.Fatalf("%s: %v", situation, err)
	}
	b.applyQuietly(situation, plan)
}

func (b *Bench) applyQuietly(situation string, plan *plugin.Plan) *plugin.Object {
	b.Helper()
	if plan.Action == plugin.Replace {
		b.Fatalf("%s: the object is replaced because of %v", situation, plan.Replacing)
	}
	o, writes, err := b.ApplyAndWatch(b.Ours, plan)
	if len(writes) > 0 {
		err = fmt.Errorf("it sends %s %s %v", writes[0].Method, writes[0].Path, writes[0].Body)
	}
	if err != nil {
		b.Fatalf("%s: %v", situation, err)
	}
	return o
}

// ApplyAndWatch applies a plan, and also returns the writes that the server got.
func (b *Bench) ApplyAndWatch(p *plugin.Provider, plan *plugin.Plan) (*plugin.Object, []*fake.Request, error) {
	b.cloud.Requests()
	o, err := p.Apply(b.Context(), b.Type(), plan)
	writes := slices.DeleteFunc(b.cloud.Requests(), func(r *fake.Request) bool { return r.Method == http.MethodGet })
	return o, writes, err
}

// Ignoring returns an imported object as it is after an apply that leaves the field out and has it in ignore_changes.
func (b *Bench) Ignoring(imported *plugin.Object) *plugin.Object {
	b.Helper()
	config, err := b.Config(b.Ours, b.Unset())
	rig.Must(b.T, err)
	config.Ignored = []cty.Path{pathOf(b.Field)}
	// A new time limit makes sure that there is an apply.
	attrs := config.Value.AsValueMap()
	limits := map[string]cty.Value{}
	for action := range attrs["timeouts"].Type().AttributeTypes() {
		limits[action] = cty.StringVal("3m")
	}
	attrs["timeouts"] = cty.ObjectVal(limits)
	config.Value = cty.ObjectVal(attrs)
	plan, err := b.Ours.Plan(b.Context(), b.Type(), imported, config)
	rig.Must(b.T, err)
	return b.applyQuietly("with ignore_changes", plan)
}

// pathOf leads to a field, or to the set around it, since a set's items cannot be named.
func pathOf(f *model.Field) cty.Path {
	if f.Parent == nil {
		return cty.GetAttrPath(f.Name)
	}
	for outer := f.Parent; outer != nil; outer = outer.Parent {
		if outer.Set {
			return pathOf(outer)
		}
	}
	return pathOf(f.Parent).IndexInt(0).GetAttr(f.Name)
}
