//go:build conformance && unix

package learn_test

import "github.com/tfloom/tfloom/generator/e2e/conformance/servers"

// serverCase is what is tried on one server. Its product has the server's name, and testdata has the rest.
type serverCase struct {
	// drafts has the arguments of scaffold for each resource. A server with no description has none.
	drafts map[string][]string
	// unsettled has more such resources, for which learn must leave a TODO.
	unsettled map[string][]string
	// passing is the number of resources that must pass.
	passing int
	// lists are the requests that would show an object that has been left.
	lists []string
	// controls has a learnt key to take out of each of some resources.
	controls []control
}

// control names a key of a top-level field. With no field, it is a key of every update route.
type control struct{ resource, field, key string }

var serverCases = map[string]serverCase{
	servers.Gitea: {
		drafts: map[string][]string{
			"Application": {"--path", "/user/applications/oauth2/{id}"},
			"Comment":     {"--path", "/repos/{owner}/{repo}/issues/comments/{id}"},
			"Hook":        {"--path", "/orgs/{org}/hooks/{id}"},
			"Issue":       {"--path", "/repos/{owner}/{repo}/issues/{index}"},
			"Label":       {"--path", "/repos/{owner}/{repo}/labels/{id}"},
			"Milestone":   {"--path", "/repos/{owner}/{repo}/milestones/{id}"},
			"Org":         {"--path", "/orgs/{org}"},
			"OrgLabel":    {"--path", "/orgs/{org}/labels/{id}"},
			"Repo":        {"--path", "/repos/{owner}/{repo}", "--create", "POST /orgs/{org}/repos"},
			"Secret":      {"--path", "/orgs/{org}/actions/secrets/{secretname}"},
			"User":        {"--path", "/users/{username}"},
			"Variable":    {"--path", "/orgs/{org}/actions/variables/{variablename}"},
		},
		// A team's units, units_map and permission are three views of one setting, and overrule one another.
		unsettled: map[string][]string{"Team": {"--path", "/teams/{id}"}},
		passing:   12,
		lists:     []string{"GET admin/orgs", "GET admin/users", "GET repos/search", "GET user/applications/oauth2"},
		controls: []control{
			{"Hook", "events", "unordered_list"},
			{"Label", "color", "diff_suppress_func"},
			{"Milestone", "due_on", "nullable"},
			{"Org", "", "group"},
			{"OrgLabel", "is_archived", "after_create"},
			{"Repo", "has_wiki", "default_value"},
			{"Variable", "value", "read_from"},
		},
	},
	servers.Prefect: {
		drafts: map[string][]string{
			"Artifact":         {"--path", "/artifacts/{id}"},
			"BlockType":        {"--path", "/block_types/{id}"},
			"ConcurrencyLimit": {"--path", "/v2/concurrency_limits/{id_or_name}"},
			"Deployment":       {"--path", "/deployments/{id}"},
			"Flow":             {"--path", "/flows/{id}"},
			"Variable":         {"--path", "/variables/{id}"},
			"WorkPool":         {"--path", "/work_pools/{name}"},
			"WorkQueue":        {"--path", "/work_pools/{work_pool_name}/queues/{name}"},
		},
		passing: 8,
		lists: []string{
			"POST artifacts/filter", "POST block_types/filter", "POST v2/concurrency_limits/filter", "POST deployments/filter",
			"POST flows/filter", "POST variables/filter", "POST work_pools/filter", "POST work_queues/filter",
		},
		controls: []control{
			{"ConcurrencyLimit", "active", "server_default"},
			{"WorkQueue", "priority", "default_from_api"},
		},
	},
	servers.RabbitMQ: {
		passing: 8,
		lists:   []string{"GET definitions"},
		controls: []control{
			{"Exchange", "durable", "immutable"},
			{"Permission", "read", "required"},
			{"Queue", "arguments", "server_keys"},
			{"User", "password", "ignore_read"},
			{"Vhost", "tracing", "send_empty_value"},
		},
	},
}

// uncontrolled has the learnt keys that verify cannot miss. Without clear_on_removal, a definition promises
// only that a removal keeps the server's value, and that is true too. The hook in custom_code is for an
// object that exists already, which verify never meets.
var uncontrolled = []string{"clear_on_removal", "custom_code"}
