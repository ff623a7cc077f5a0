package dialect

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake"
)

const grants = `
resource "google_weave_loom_iam_member" "plain" {
  for_each = toset(["user:Ann@example.com", "allUsers"])
  location = "eu"
  loom_id  = "a"
  role     = "roles/viewer"
  member   = each.key
}
resource "google_weave_loom_iam_member" "limited" {
  loom_id = "projects/demo/locations/eu/looms/a"
  role    = "roles/viewer"
  member  = "user:ann@example.com"
  condition {
    title      = "by day"
    expression = "day"
  }
}
resource "google_weave_loom_iam_binding" "a" {
  loom_id = "eu/a"
  role    = "roles/editor"
  members = ["user:Bob@example.com", "group:g@example.com"]
}
data "google_iam_policy" "a" {
  binding {
    role    = "roles/owner"
    members = ["user:b@example.com", "user:a@example.com"]
  }
}
resource "google_weave_thread_iam_policy" "a" {
  thread      = "7"
  policy_data = data.google_iam_policy.a.policy_data
}
`

const threadKey = "weave/projects/demo/threads/7"

// granted lists a stored policy's grants, in no order.
func granted(server *fake.Server, key string) map[string]bool {
	out := map[string]bool{}
	for _, b := range fake.Children(server.Get(key+":policy"), "bindings") {
		for _, member := range fake.Items(b, "members") {
			out[strings.TrimSpace(fmt.Sprintf("%s %s %s", b["role"], member, fake.Text(b, "condition.expression")))] = true
		}
	}
	return out
}

func grant(store fake.Store, key, role, member string) {
	policy := store[key+":policy"]
	bindings, _ := policy["bindings"].([]any)
	policy["bindings"], policy["etag"] = append(bindings, fake.Object{"role": role, "members": []any{member}}), "theirs "+member
}

func TestIAM(t *testing.T) {
	server, tf := Setup(t)
	var live fake.Store
	server.Edit(func(store fake.Store) { live, store[loomKey], store[threadKey] = store, fake.Object{}, fake.Object{} })
	// Another writer gets in between the first read and its write.
	raced := false
	server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if !raced && strings.HasSuffix(req.Path, "looms/a:setIamPolicy") {
			raced = true
			grant(live, loomKey, "roles/viewer", "user:theirs@example.com")
		}
		return next()
	})
	tf.Config(grants + `
data "google_weave_thread_iam_policy" "a" {
  thread     = "projects/demo/threads/7"
  depends_on = [google_weave_thread_iam_policy.a]
}`).Apply()
	const all = `{"roles/viewer user:theirs@example.com": true, "roles/viewer user:ann@example.com": true, "roles/viewer allUsers": true,
		"roles/viewer user:ann@example.com day": true, "roles/editor user:bob@example.com": true, "roles/editor group:g@example.com": true}`
	const owners = `{"roles/owner user:a@example.com": true, "roles/owner user:b@example.com": true}`
	WantJSON(t, granted(server, loomKey), all)
	WantJSON(t, granted(server, threadKey), owners)
	// Writers take turns, so only the race costs a retry: four grants, one retry and the thread's policy.
	if writes := strings.Count(strings.Join(Lines(server.Writes()), "\n"), "setIamPolicy"); writes != 6 {
		t.Errorf("%d policies were written, not 6", writes)
	}
	state := tf.State()
	limited, policy := state["google_weave_loom_iam_member.limited"].Attributes, state["google_weave_thread_iam_policy.a"].Attributes
	WantJSON(t, []any{limited["id"], limited["location"], state["google_weave_loom_iam_binding.a"].Attributes["loom_id"], policy["thread"], policy["id"]},
		`["projects/demo/locations/eu/looms/a/roles/viewer/user:ann@example.com/by day//day", "eu", "projects/demo/locations/eu/looms/a", "7", "projects/demo/threads/7"]`)
	if read := state["data.google_weave_thread_iam_policy.a"].Attributes["policy_data"]; read != policy["policy_data"] {
		t.Errorf("the data source read %v", read)
	}
	tf.Config(grants).WantEmpty()

	// A binding and a policy take back what others add to them.
	server.Edit(func(store fake.Store) {
		grant(store, loomKey, "roles/editor", "user:eve@example.com")
		grant(store, threadKey, "roles/viewer", "user:eve@example.com")
	})
	tf.Apply()
	WantJSON(t, granted(server, loomKey), all)
	WantJSON(t, granted(server, threadKey), owners)

	imports := ""
	for to, id := range map[string]string{
		`loom_iam_member.plain["allUsers"]`:             "eu/a roles/viewer allUsers",
		`loom_iam_member.plain["user:Ann@example.com"]`: "demo/eu/a roles/viewer user:ann@example.com",
		"loom_iam_member.limited":                       "eu/a roles/viewer user:ann@example.com by day",
		"loom_iam_binding.a":                            "projects/demo/locations/eu/looms/a roles/editor",
		"thread_iam_policy.a":                           "7",
	} {
		imports += "import {\n  to = google_weave_" + to + "\n  id = \"" + id + "\"\n}\n"
	}
	tf.Forget()
	if out := tf.Config(grants + imports).Apply(); !strings.Contains(out, "5 imported, 0 added, 0 changed, 0 destroyed") {
		t.Errorf("the imports should change nothing:\n%s", out)
	}
	plan := tf.Config(strings.NewReplacer(`"day"`, `"night"`, `"eu/a"`, `"eu/b"`).Replace(grants)).Want("google_weave_loom_iam_member.limited", "replace")
	if action := plan.Action("google_weave_loom_iam_binding.a"); action != "replace" {
		t.Errorf("a new parent plans %s", action)
	}

	tf.Config(grants).Apply("-destroy")
	WantJSON(t, granted(server, loomKey), `{"roles/viewer user:theirs@example.com": true}`)
	WantJSON(t, granted(server, threadKey), `{}`)
}
