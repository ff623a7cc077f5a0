//go:build conformance && unix

package scaffold_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/servers"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/scaffold"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// realCase is a resource that is drafted from a server's own description, and used with no edit.
type realCase struct {
	scaffold.Choice
	// body is the resource's HCL. VALUE in it is first "one" and then "two".
	body string
	// shows is the key of the object on the server that has the value.
	shows string
	// importID is set where it is not the attribute id. ID in it stands for that.
	importID string
	// filled lists the attributes that the server fills in or respells, which no description says.
	filled string
}

var realCases = map[string]map[string]realCase{
	servers.Gitea: {
		"org": {Choice: scaffold.Choice{Resource: "Org"}, shows: "description",
			body: `username = "shop"; description = "VALUE"; visibility = "public"`},
		"user": {Choice: scaffold.Choice{Resource: "User"}, shows: "full_name", filled: "visibility",
			body: `username = "ann"; login_name = "ann"; email = "ann@example.test"; password = "long-enough-1"; full_name = "VALUE"; website = "https://ann.test"`},
		"repo": {Choice: scaffold.Choice{Resource: "Repo", Create: "POST /orgs/{org}/repos"}, shows: "description",
			filled: "default_branch, object_format_name", importID: "shop/repos/shop/till",
			body: `org = live_api_org.it.username; name = "till"; description = "VALUE"; auto_init = true; website = "https://till.test"`},
		"team": {Choice: scaffold.Choice{Resource: "Team"}, shows: "description", importID: "orgs/shop/ID", filled: "permission, units_map",
			body: `org = live_api_org.it.username; name = "staff"; description = "VALUE"; permission = "read"; units = ["repo.code"]`},
		"label": {Choice: scaffold.Choice{Path: "/orgs/{org}/labels/{id}"}, shows: "name",
			body: `org = live_api_org.it.username; name = "VALUE"; color = "00aabb"`},
		"milestone": {Choice: scaffold.Choice{Resource: "Milestone"}, shows: "title", filled: "state",
			body: inRepo + `title = "VALUE"`},
		"issue": {Choice: scaffold.Choice{Resource: "Issue"}, shows: "title",
			body: inRepo + `title = "VALUE"`},
		"comment": {Choice: scaffold.Choice{Resource: "Comment"}, shows: "body", importID: "repos/shop/till/issues/1/comments/1",
			body: inRepo + `issue_index = live_api_issue.it.number; body = "VALUE"`},
		"variable": {Choice: scaffold.Choice{Path: "/orgs/{org}/actions/variables/{name}"}, shows: "data",
			body: `org = live_api_org.it.username; name = "COLOUR"; value = "VALUE"`},
		"branch_protection": {Choice: scaffold.Choice{Resource: "BranchProtection"}, shows: "protected_file_patterns",
			filled: "branch_name, priority",
			body:   inRepo + `rule_name = "main"; protected_file_patterns = "VALUE"`},
		"oauth2": {Choice: scaffold.Choice{Resource: "Oauth2"}, shows: "name",
			body: `name = "VALUE"; redirect_uris = ["https://shop.test/"]`},
	},
	servers.Prefect: {
		"variable": {Choice: scaffold.Choice{Resource: "Variable"}, shows: "value",
			body: `name = "colour"; value = jsonencode("VALUE")`},
		"work_pool": {Choice: scaffold.Choice{Resource: "WorkPool"}, shows: "description", filled: "base_job_template",
			body: `name = "pool"; type = "process"; description = "VALUE"`},
		"queue": {Choice: scaffold.Choice{Resource: "Queue"}, shows: "name", filled: "priority",
			body: `work_pool_name = live_api_work_pool.it.name; name = "VALUE"`},
		"flow": {Choice: scaffold.Choice{Resource: "Flow"}, shows: "tags", filled: "labels",
			body: `name = "flow"; tags = ["VALUE"]`},
		"deployment": {Choice: scaffold.Choice{Resource: "Deployment"}, shows: "description",
			filled: "enforce_parameter_schema, job_variables, labels, parameter_openapi_schema, parameters, pull_steps",
			body:   `name = "nightly"; flow_id = live_api_flow.it.flow_id; description = "VALUE"`},
		"concurrency_limit": {Choice: scaffold.Choice{Path: "/v2/concurrency_limits/{id_or_name}"}, shows: "name", filled: "active",
			body: `name = "VALUE"; limit = 2`},
		"block_type": {Choice: scaffold.Choice{Resource: "BlockType"}, shows: "description",
			body: `name = "Kind"; slug = "kind"; description = "VALUE"`},
		"artifact": {Choice: scaffold.Choice{Resource: "Artifact"}, shows: "description",
			body: `key = "report"; description = "VALUE"`},
	},
}

// On SQLite, the servers refuse writes that overlap.
const oneAtATime = "-parallelism=1"

const inRepo = `owner = live_api_repo.it.owner; repo = live_api_repo.it.name; `

// This holds drafts to what a description settles: addresses, ids, verbs, types and names.
func TestDraftsWorkOnRealServers(t *testing.T) {
	for name, cases := range realCases {
		t.Run(name, func(t *testing.T) {
			server := servers.ForTest(t, name)
			provider := rig.Provider(t, draftAll(t, server, cases), "terraform-provider-live")
			tf := rig.NewTerraform(t, map[string]string{"live": provider}, server.Env("live", "api")...)

			for _, value := range []string{"one", "two"} {
				tf.Config(configuration(cases, value)).Apply(oneAtATime)
				tf.WantEmpty()
				for resource, id := range ids(tf) {
					shown := fmt.Sprint(server.Object(t, id)[cases[resource].shows])
					rig.Equal(t, resource, value, strings.Trim(shown, "[]"))
				}
			}

			made := ids(tf)
			rig.Equal(t, "resources", slices.Sorted(maps.Keys(cases)), slices.Sorted(maps.Keys(made)))
			tf.Forget()
			config := configuration(cases, "two")
			for resource, id := range made {
				importID := strings.Replace(cmp.Or(cases[resource].importID, "ID"), "ID", id, 1)
				config += fmt.Sprintf("import {\n  to = live_api_%s.it\n  id = %q\n}\n", resource, importID)
			}
			tf.Config(config).Apply(oneAtATime)
			rig.Equal(t, "imported", made, ids(tf))

			tf.Config(configuration(cases, "two")).Apply("-destroy", oneAtATime)
			for _, id := range made {
				server.WantGone(t, id)
			}
		})
	}
}

func draftAll(t *testing.T, server *servers.Server, cases map[string]realCase) (root string) {
	root = rig.Root(t, map[string]string{
		"products/downstreams.yaml": "downstreams: [{name: terraform-provider-live, target: provider, provider: live}]",
	})
	source, err := scaffold.OpenSource(t.Context(), root, nil, server.Description, "")
	rig.Must(t, err)
	for _, c := range cases {
		files, err := scaffold.Resource(scaffold.Request{Source: source, Folder: "api", Provider: "live", Choice: c.Choice})
		rig.Must(t, err)
		rig.Must(t, output.Put(root, files, []string{"products/api/product.yaml"}))
	}
	return root
}

func configuration(cases map[string]realCase, value string) (hcl string) {
	for resource, c := range cases {
		body := strings.NewReplacer("; ", "\n", "VALUE", value).Replace(c.body)
		hcl += fmt.Sprintf("resource \"live_api_%s\" \"it\" {\n%s\nlifecycle { ignore_changes = [%s] }\n}\n", resource, body, c.filled)
	}
	return hcl
}

// ids returns each resource's id, which is its path on the server.
func ids(tf *rig.Terraform) map[string]string {
	all := map[string]string{}
	for address, instance := range tf.State() {
		all[strings.TrimSuffix(strings.TrimPrefix(address, "live_api_"), ".it")] = fmt.Sprint(instance.Attributes["id"])
	}
	return all
}
