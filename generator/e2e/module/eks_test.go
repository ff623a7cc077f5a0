package module_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/eks"
)

const eksModule = "terraform-aws-eks"

func newEKS(t *testing.T, cluster string) (*rig.Terraform, *fake.Server) {
	t.Parallel()
	server, address := rig.Serve(t)
	server.Mount(eks.Name, eks.New())
	server.Edit(func(store fake.Store) { eks.GivenCluster(store, eks.Region, cluster) })
	tf := rig.NewTerraform(t, map[string]string{"aws": rig.Provider(t, rig.Repo(), "terraform-provider-aws")}, eks.Env(address)...)
	install(t, tf, rig.Repo(), eksModule)
	return tf, server
}

// groups calls the module with what every group needs, and then with more shared values and inputs.
func groups(label, shared, inputs string) string {
	return fmt.Sprintf(`module %q {
		source       = "./generated"
		cluster_name = "c1"
		node_groups_defaults = {
			node_role_arn = "arn:aws:iam::111122223333:role/nodes"
			subnet_ids    = ["subnet-0a1"]
			%s
		}
		%s
	}
	`, label, shared, inputs)
}

// created returns the body of each create by the group's name, without what all groups share.
func created(server *fake.Server) map[any]fake.Object {
	bodies := map[any]fake.Object{}
	for _, req := range server.Writes() {
		bodies[req.Body["nodegroupName"]] = req.Body
		for _, key := range []string{"nodegroupName", "nodeRole", "subnets", "clientRequestToken"} {
			delete(req.Body, key)
		}
	}
	return bodies
}

const defaultSizes = `"scalingConfig": {"minSize": 1, "desiredSize": 1, "maxSize": 3}`

func TestEKSExample(t *testing.T) {
	tf, server := newEKS(t, "example")
	call(tf, `module "example" { source = "./generated/examples/basic" }`).Apply()
	wantJSON(t, `{
		"amiType": "AL2023_x86_64_NVIDIA", "instanceTypes": ["g5.xlarge"], "labels": {"nvidia.com/gpu": "true"}, "tags": {"team": "platform"},
		"scalingConfig": {"minSize": 0, "desiredSize": 0, "maxSize": 3}, "taints": [{"key": "nvidia.com/gpu", "value": "true", "effect": "NO_SCHEDULE"}]
	}`, created(server)["gpu"])
	server.Edit(func(store fake.Store) {
		store[eks.GroupKey(eks.Region, "example", "gpu")]["scalingConfig"].(fake.Object)["desiredSize"] = 2
	})
	tf.WantEmpty()
}

func TestS5AndC17GroupsThatDiffer(t *testing.T) {
	const differing = `node_groups = {
		plain = { instance_types = ["m6i.large"] }
		gpu = {
			instance_types = ["g5.xlarge"]
			labels         = { team = "ml", "k8s.io/cluster-autoscaler/enabled" = "true" }
			tags           = { cost = "research" }
			taint          = [{ key = "gpu", effect = "NO_SCHEDULE" }]
			remote_access  = { ec2_ssh_key = "ops" }
		}
	}`
	var nulls string
	for key := range strings.FieldsSeq(`node_role_arn subnet_ids scaling_config instance_types ami_type capacity_type disk_size labels taint tags
		remote_access launch_template version release_version update_config node_repair_config region force_update_version timeouts`) {
		nulls += key + " = null\n"
	}
	tf, server := newEKS(t, "c1")
	call(tf, groups("on", "", differing)+groups("off", "", differing+"\ncreate = false")+groups("none", "", "node_groups = {}")+
		groups("null", "", "node_groups = null\ncreate = null")+groups("nulls", "labels = null", "node_groups = { nulls = {\n"+nulls+"} }")).Apply()
	bodies := created(server)
	wantJSON(t, `[3, {"instanceTypes": ["m6i.large"], `+defaultSizes+`}, {`+defaultSizes+`}, {
		"instanceTypes": ["g5.xlarge"], "labels": {"team": "ml", "k8s.io/cluster-autoscaler/enabled": "true"}, "tags": {"cost": "research"},
		"taints": [{"key": "gpu", "value": "", "effect": "NO_SCHEDULE"}], "remoteAccess": {"ec2SshKey": "ops"}, `+defaultSizes+`
	}]`, []any{len(bodies), bodies["plain"], bodies["nulls"], bodies["gpu"]})
	tf.WantEmpty()
}

func TestEntriesOverrideSharedValues(t *testing.T) {
	tf, server := newEKS(t, "c1")
	out := call(tf, groups("groups", `
		labels             = { team = "all", zone = "a" }
		taint              = [{ key = "all", effect = "NO_EXECUTE" }]
		scaling_config     = { max_size = 9 }
		update_config      = { max_unavailable = 2, update_strategy = "MINIMAL" }
		node_repair_config = { enabled = true }`, `
		node_groups = {
			same = {}
			own = {
				labels             = { team = "own" }
				taint              = []
				scaling_config     = { min_size = 0 }
				update_config      = { max_unavailable_percentage = 50 }
				node_repair_config = { enabled = false }
				remote_access      = { ec2_ssh_key = sensitive("hush"), source_security_group_ids = ["sg-shown"] }
			}
		}`)).Apply()
	if strings.Contains(out, "hush") || !strings.Contains(out, "sg-shown") {
		t.Errorf("the sensitive value, and only that, should be hidden:\n%s", out)
	}
	bodies := created(server)
	wantJSON(t, `[{
		"labels": {"team": "all", "zone": "a"}, "taints": [{"key": "all", "value": "", "effect": "NO_EXECUTE"}], "nodeRepairConfig": {"enabled": true},
		"scalingConfig": {"minSize": 1, "desiredSize": 1, "maxSize": 9}, "updateConfig": {"maxUnavailable": 2, "updateStrategy": "MINIMAL"}
	}, {
		"labels": {"team": "own", "zone": "a"}, "nodeRepairConfig": {"enabled": false}, "remoteAccess": {"ec2SshKey": "hush", "sourceSecurityGroups": ["sg-shown"]},
		"scalingConfig": {"minSize": 0, "desiredSize": 1, "maxSize": 9}, "updateConfig": {"maxUnavailablePercentage": 50, "updateStrategy": "MINIMAL"}
	}]`, []any{bodies["same"], bodies["own"]})
}

func TestC17BadInputsAreNamed(t *testing.T) {
	tf, _ := newEKS(t, "c1")
	wantAll := func(out string, wants ...string) {
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
				t.Errorf("the errors lack %q:\n%s", want, out)
			}
		}
	}
	out := call(tf, groups("groups", "", `node_groups = { g = { instance_types = "m6i.large" } }`)).Fails(`attribute "instance_types"`, "plan")
	wantAll(out, "module.groups.var.node_groups")

	out = call(tf, groups("enum", "", `node_groups = { g = { taint = [{ key = "k", effect = "NoSchedule" }] } }`)+
		groups("bound", "update_config = { max_unavailable = 101 }", "")+
		groups("size", "", `node_groups = { g = { subnet_ids = [] } }`)).Fails("Invalid value for variable", "plan")
	wantAll(out, "node_groups.taint.effect must be one of NO_SCHEDULE,", "node_groups_defaults.update_config.max_unavailable must be from 1 to 100",
		"node_groups.subnet_ids must have a length of at least 1")

	out = call(tf, `locals {
		groups = { g = { lables = {}, labels = { free = "1" }, scaling_config = { max = 2 }, taint = [{ key = "k", effect = "NO_EXECUTE", vale = "v" }] } }
	}
	module "bare" {
		source       = "./generated"
		cluster_name = "c1"
		node_groups  = { g = { subnet_ids = ["a"] } }
	}
	`+groups("misspelt", "", `node_groups = local.groups
		check_keys = jsonencode({
			node_groups          = local.groups
			node_groups_defaults = { node_repair_config = { node_repair_config_overrides = [{ action = 1 }] }, timeouts = null }
		})`)).Fails("The entry g of node_groups needs node_role_arn", "plan")
	wantAll(out, "The module has no input node_groups.g.lables, node_groups.g.scaling_config.max, node_groups.g.taint.vale, "+
		"node_groups_defaults.node_repair_config.node_repair_config_overrides.action.")
}

func TestC15AnUnknownInputSpreadsNoFurther(t *testing.T) {
	tf, server := newEKS(t, "c1")
	config := func(revision string) *rig.Terraform {
		return call(tf, `resource "terraform_data" "rev" { input = "`+revision+`" }
		`+groups("own", "", `node_groups = {
			own = {
				capacity_type   = "ON_DEMAND"
				launch_template = { id = "lt-0a1", version = terraform_data.rev.output }
				labels          = { rev = "fixed" }
			}
		}`)+groups("shared", `launch_template = { id = "lt-0b2", version = terraform_data.rev.output }`, `node_groups = {
			shared = { ami_type = "CUSTOM" }
			pinned = { launch_template = { version = "1" } }
		}`))
	}
	config("4").Apply()
	server.Requests()
	const own = `module.own.aws_eks_node_group.node_groups["own"]`
	plan := config("5").Want(own, "update")
	wantJSON(t, `["update", "no-op"]`, []string{
		plan.Action(`module.shared.aws_eks_node_group.node_groups["shared"]`), plan.Action(`module.shared.aws_eks_node_group.node_groups["pinned"]`),
	})
	after := plan.Change(own).After.(map[string]any)
	wantJSON(t, `["ON_DEMAND", "AL2023_x86_64_STANDARD", [{"id": "lt-0a1", "name": "0a1"}]]`, []any{after["capacity_type"], after["ami_type"], after["launch_template"]})

	tf.Apply()
	var writes []string
	for _, req := range server.Writes() {
		writes = append(writes, fmt.Sprint(req.Method, " ", req.Path, " ", req.Body["launchTemplate"]))
	}
	slices.Sort(writes)
	wantJSON(t, `[
		"POST clusters/c1/node-groups/own/update-version map[id:lt-0a1 version:5]",
		"POST clusters/c1/node-groups/shared/update-version map[id:lt-0b2 version:5]"
	]`, writes)
}

func TestTimeoutsAreTheProvidersUnlessSet(t *testing.T) {
	tf, _ := newEKS(t, "c1")
	plan := call(tf, groups("m", "", `node_groups = { plain = {}, slow = { timeouts = { create = "3h" } } }`)).Plan()
	timeouts := func(key string) any {
		return plan.Change(`module.m.aws_eks_node_group.node_groups["` + key + `"]`).After.(map[string]any)["timeouts"]
	}
	wantJSON(t, `[null, {"create": "3h", "update": null, "delete": null}]`, []any{timeouts("plain"), timeouts("slow")})
}

func TestSensitiveFieldsStayHidden(t *testing.T) {
	tf, _ := newEKS(t, "c1")
	root := rig.CopyRepo(t)
	patch := "parameters:\n  - {name: clusterName, sensitive: true}\n"
	rig.Must(t, os.WriteFile(filepath.Join(root, "overrides/eks/NodeGroup.yaml"), []byte(patch), 0o666))
	install(t, tf, root, eksModule)
	config := groups("m", "", `node_groups = { g = { taint = [{ key = "k", value = sensitive("hush"), effect = "NO_EXECUTE" }] } }`)
	if plan := call(tf, config).Plan(); plan.Empty() || strings.Contains(plan.Text, `"c1"`) || strings.Contains(plan.Text, "hush") {
		t.Errorf("the plan should make the group, and hide the cluster and the taint:\n%s", plan.Text)
	}
}
