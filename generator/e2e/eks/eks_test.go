// Package eks_test runs the generated AWS provider under real Terraform, against the fake EKS.
package eks_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/eks"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const address = "aws_eks_node_group.g"

var groupKey = eks.GroupKey(eks.Region, "c1", "g")

// cloud is a workspace and a fake that has the cluster c1.
type cloud struct {
	*rig.Terraform
	t      *testing.T
	server *fake.Server
	api    *eks.API
}

func newCloud(t *testing.T) *cloud {
	t.Parallel()
	server, url := rig.Serve(t)
	api := eks.New()
	server.Mount(eks.Name, api)
	server.Edit(func(store fake.Store) { eks.GivenCluster(store, eks.Region, "c1") })
	providers := map[string]string{"aws": rig.Provider(t, rig.Repo(), "terraform-provider-aws")}
	return &cloud{rig.NewTerraform(t, providers, eks.Env(url)...), t, server, api}
}

func sizes(minimum, desired, maximum int) string {
	return fmt.Sprintf("scaling_config {\n min_size = %d\n desired_size = %d\n max_size = %d\n}\n", minimum, desired, maximum)
}

func group(label, body string) string {
	return `resource "aws_eks_node_group" "` + label + `" {
		cluster_name  = "c1"
		node_role_arn = "arn:aws:iam::111122223333:role/nodes"
		subnet_ids    = ["subnet-0a1"]
		` + body + "\n}\n"
}

func named(body string) string { return group("g", "node_group_name = \"g\"\n"+body) }

func taint(key, value, effect string) string {
	return fmt.Sprintf("taint {\n key = %q\n value = %q\n effect = %q\n}\n", key, value, effect)
}

// wantWrites checks the writes since the last check. Each is its method, the end of its path, its
// query and its body without the token.
func (c *cloud) wantWrites(want ...string) {
	c.t.Helper()
	var got []string
	for _, req := range c.server.Writes() {
		path := req.Path[strings.LastIndexByte(req.Path, '/')+1:]
		if strings.HasPrefix(req.Path, "tags/") {
			path = "tags"
		} else if token, _ := req.Body["clientRequestToken"].(string); token == "" && req.Method == http.MethodPost {
			c.t.Errorf("POST %s has no idempotency token", req.Path)
		}
		delete(req.Body, "clientRequestToken")
		body, err := json.Marshal(req.Body)
		rig.Must(c.t, err)
		got = append(got, strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %s", req.Method, path, req.Query.Encode(), body)), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Fatalf("the writes differ:\n%s", diff)
	}
}

func TestNodeGroupLifecycle(t *testing.T) {
	c := newCloud(t)
	const provider = "provider \"aws\" {\n default_tags { tags = { env = \"test\" } }\n}\n"
	c.Config(provider + named(sizes(0, 0, 2)+taint("a", "1", "NO_SCHEDULE")+taint("b", "1", "NO_EXECUTE")+`
		labels = { keep = "1", change = "1", drop = "1" }
		tags   = { "old key" = "1", "older/&" = "2" }`)).Apply()
	c.wantWrites(`POST node-groups {"labels":{"change":"1","drop":"1","keep":"1"},"nodeRole":"arn:aws:iam::111122223333:role/nodes","nodegroupName":"g",` +
		`"scalingConfig":{"desiredSize":0,"maxSize":2,"minSize":0},"subnets":["subnet-0a1"],"tags":{"env":"test","old key":"1","older/\u0026":"2"},` +
		`"taints":[{"effect":"NO_EXECUTE","key":"b","value":"1"},{"effect":"NO_SCHEDULE","key":"a","value":"1"}]}`)
	c.server.Edit(func(store fake.Store) { store[groupKey]["tags"].(fake.Object)["aws:managed"] = "1" })
	c.WantEmpty()

	changed := provider + named(sizes(0, 0, 2)+taint("a", "2", "NO_SCHEDULE")+`
		labels  = { keep = "1", change = "2" }
		tags    = { new = "1" }
		version = "1.34"
		force_update_version = true
		update_config { max_unavailable_percentage = 50 }
		node_repair_config { enabled = true }`)
	c.Config(changed).Apply()
	c.wantWrites(
		`DELETE tags tagKeys=old+key&tagKeys=older%2F%26 null`,
		`POST tags {"tags":{"new":"1"}}`,
		`POST update-version {"force":true,"version":"1.34"}`,
		`POST update-config {"labels":{"addOrUpdateLabels":{"change":"2"},"removeLabels":["drop"]},"nodeRepairConfig":{"enabled":true},`+
			`"taints":{"addOrUpdateTaints":[{"effect":"NO_SCHEDULE","key":"a","value":"2"}],"removeTaints":[{"effect":"NO_EXECUTE","key":"b","value":"1"}]},`+
			`"updateConfig":{"maxUnavailablePercentage":50}}`,
	)
	state := c.State()[address].Attributes
	want := []any{"c1:g", "1.34.0-20260101", eks.Region, map[string]any{"env": "test", "new": "1"}}
	if diff := cmp.Diff(want, []any{state["id"], state["release_version"], state["region"], state["tags_all"]}); diff != "" {
		t.Errorf("state differs:\n%s", diff)
	}

	// The switch is not the server's, so dropping it sends nothing and an import cannot know it.
	c.Config(strings.Replace(changed, "force_update_version = true", "", 1)).Apply()
	c.wantWrites()
	c.Run("state", "rm", address)
	c.Run("import", address, "c1:g")
	c.WantEmpty()

	c.Config(provider + named(sizes(0, 0, 2))).Apply()
	c.wantWrites(
		`DELETE tags tagKeys=new null`,
		`POST update-config {"labels":{"removeLabels":["change","keep"]},"taints":{"removeTaints":[{"effect":"NO_SCHEDULE","key":"a","value":"2"}]}}`,
	)
	c.WantEmpty()
	c.Apply("-destroy")
	if c.server.Get(groupKey) != nil {
		t.Error("destroy did not wait until the group was gone")
	}
}

func TestRaisingTheMinimumLiftsAnIgnoredSize(t *testing.T) {
	c := newCloud(t)
	config := func(minimum, desired, maximum int) *rig.Terraform {
		return c.Config(named(sizes(minimum, desired, maximum) + "lifecycle { ignore_changes = [scaling_config[0].desired_size] }"))
	}
	autoscale := func(size int) {
		c.server.Edit(func(store fake.Store) { store[groupKey]["scalingConfig"].(fake.Object)["desiredSize"] = size })
		c.server.Requests()
	}
	config(1, 1, 5).Apply()
	autoscale(4)
	c.WantEmpty()

	config(1, 1, 6).Apply()
	c.wantWrites(`POST update-config {"scalingConfig":{"maxSize":6}}`)

	autoscale(1)
	config(2, 2, 6).Apply()
	c.wantWrites(`POST update-config {"scalingConfig":{"desiredSize":2,"minSize":2}}`)

	autoscale(6)
	config(0, 2, 3).Apply()
	c.wantWrites(`POST update-config {"scalingConfig":{"desiredSize":3,"maxSize":3,"minSize":0}}`)
	c.WantEmpty()
}

func TestLateFailures(t *testing.T) {
	c := newCloud(t)
	failNext := func(message string) { c.server.Edit(func(fake.Store) { c.api.FailNext = message }) }
	apply := []string{"apply", "-auto-approve"}

	failNext("no capacity")
	c.Config(named(sizes(1, 1, 1))).Fails("CREATE_FAILED: InternalFailure: no capacity", apply...)
	if status := c.State()[address].Status; status != "tainted" {
		t.Fatalf("the failed group should be tainted in state, but is %q", status)
	}
	failNext("a dependency remains")
	c.Fails("DELETE_FAILED: InternalFailure: a dependency remains", apply...)
	c.Apply()

	failNext("pods cannot be evicted")
	c.Config(named(sizes(1, 1, 1)+`labels = { a = "1" }`)).Fails("pods cannot be evicted", apply...)
	c.Want(address, "update", "-refresh=false")

	// A taken name is not retried, in either form of error.
	c.server.Edit(func(fake.Store) { c.api.TypeInHeader = true })
	c.Config(named(sizes(1, 1, 1))+group("twin", sizes(1, 1, 1)+`node_group_name = "g"`)).
		Fails("c1:g already exists; import it", apply...)
}

func TestRetriesKeepTheirToken(t *testing.T) {
	c := newCloud(t)
	var tokens []any
	c.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if req.Method != http.MethodPost {
			return next()
		}
		switch tokens = append(tokens, req.Body["clientRequestToken"]); len(tokens) {
		case 1:
			return eks.Error(http.StatusTooManyRequests, "ThrottlingException", "slow down")
		case 2:
			next()
			return &fake.Response{} // the group is made, and the answer is lost
		case 4:
			return eks.Error(http.StatusConflict, "ResourceInUseException", "Nodegroup cannot be updated as it is currently not in Active State")
		}
		return next()
	})
	c.Config(named(sizes(1, 1, 1))).Apply()
	c.Config(named(sizes(1, 1, 2))).Apply()
	c.server.Edit(func(fake.Store) {
		if len(tokens) != 5 || !slices.Equal(tokens, []any{tokens[0], tokens[0], tokens[0], tokens[3], tokens[3]}) || tokens[0] == tokens[3] {
			t.Errorf("each write should keep a token of its own, but the tokens are %v", tokens)
		}
	})
}

func TestClusterInItsOwnRegion(t *testing.T) {
	c := newCloud(t)
	config := func(version, vpc string) string {
		return `resource "aws_eks_cluster" "c" {
			name     = "c2"
			region   = "eu-west-1"
			role_arn = "arn:aws:iam::111122223333:role/cluster"
			version  = "` + version + `"
			vpc_config {
				` + vpc + `
			}
		}
		` + strings.Replace(group("g", sizes(1, 1, 1)+`node_group_name_prefix = "web-"
			region = aws_eks_cluster.c.region`), `"c1"`, "aws_eks_cluster.c.name", 1) + `
		data "aws_eks_node_group" "g" {
			cluster_name    = aws_eks_cluster.c.name
			node_group_name = aws_eks_node_group.g.node_group_name
			region          = "eu-west-1"
		}
		data "aws_eks_cluster" "c1" { name = "c1" }`
	}
	c.Config(config("1.32", `subnet_ids = ["a"]`)).Apply()
	state := c.State()
	name, _ := state[address].Attributes["node_group_name"].(string)
	if !strings.HasPrefix(name, "web-") || len(name) <= len("web-") || c.server.Get(eks.GroupKey("eu-west-1", "c2", name)) == nil {
		t.Fatalf("the group %q should have a made-up name, in eu-west-1", name)
	}
	got := []any{state["data."+address].Attributes["version"], state["data.aws_eks_cluster.c1"].Attributes["endpoint"]}
	if diff := cmp.Diff([]any{"1.32", "https://c1.eks.invalid"}, got); diff != "" {
		t.Errorf("the data sources differ:\n%s", diff)
	}

	c.server.Requests()
	c.Config(config("1.33", "subnet_ids = [\"a\", \"b\"]\nendpoint_public_access = false\nendpoint_private_access = true")).Apply()
	c.wantWrites(
		`POST updates {"version":"1.33"}`,
		`POST update-config {"resourcesVpcConfig":{"endpointPrivateAccess":true,"endpointPublicAccess":false,"publicAccessCidrs":["0.0.0.0/0"]}}`,
		`POST update-config {"resourcesVpcConfig":{"subnetIds":["a","b"]}}`,
	)
	c.Run("state", "rm", "aws_eks_cluster.c")
	c.Run("import", "aws_eks_cluster.c", "c2@eu-west-1")
	c.WantEmpty()
	c.Apply("-destroy")
}
