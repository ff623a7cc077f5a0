package dialect

import (
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const (
	loomKey = "weave/projects/demo/locations/eu/looms/a"
	loom    = "google_weave_loom.a"
)

const fullLoom = `
provider "google" {
  default_labels = { team = "x" }
}
resource "google_weave_loom" "a" {
  location            = "eu"
  loom_id             = "a"
  title               = "Métier"
  serviced            = "2020-01-02T03:04:05Z"
  powered             = false
  picks               = 9007199254740993
  tension             = 0.25
  frame               = "oak"
  hint                = "h"
  password_wo         = "hunter2"
  password_wo_version = "1"
  twin                = "b"
  labels              = { env = "dev" }
  annotations         = { why = "test" }
  settings            = { k = "v" }
  colors              = ["red", "blue"]
  widths              = [3, 1]
  pattern             = "{ \"rows\": 2.0 }"
  length              = 5
  depth               = 6
  owner               = "me"
  motor {
    speed = 7
    brake {}
  }
  shafts { height = 2 }
  pedals {
    side  = "left"
    force = 4
  }
}
`

func TestFields(t *testing.T) {
	server, tf := Setup(t)
	tf.Config(fullLoom + `
data "google_weave_loom" "a" {
  location = "eu"
  loom_id  = trimprefix(google_weave_loom.a.id, "projects/demo/locations/eu/looms/")
}`).Apply()
	const (
		unchanged = `"pattern":{"rows":2.0},"pedals":{"left":{"force":4}},"picks":9007199254740993,"powered":false,` +
			`"serviced":"2020-01-02T03:04:05Z","settings":{"k":"v"},"shafts":[{"height":2}],`
		readLoom = "GET locations/eu/looms/a"
		created  = `POST locations/eu/looms?id=a {"annotations":{"why":"test"},"colors":["blue","red"],"displayName":"Métier","frame":"oak","hint":"h",` +
			`"labels":{"env":"dev","goog-terraform-provisioned":"true","team":"x"},"motor":{"brake":{},"speed":7},"owner":"me","password":"hunter2",` +
			unchanged + `"spec":{"depth":6,"length":5},"tension":0.25,"twin":"b","weave":"PLAIN","widths":[3,1]}`
	)
	WantLines(t, server.Requests()[:5], readLoom, created, "GET v1/operations/2", "GET v1/operations/2", readLoom)
	state := tf.State()
	got, read := state[loom].Attributes, state["data."+loom].Attributes
	WantJSON(t, []any{got["maker"], got["note"], got["deletion_policy"], got["labels"], got["password_wo"], read["title"], read["length"], read["motor"]},
		`["Jacquard", "none", "DELETE", {"env": "dev"}, null, "Métier", 5, [{"brake": [{}], "speed": 7}]]`)
	if strings.Contains(rig.Read(t, tf.Dir, terraform.StateFile), "hunter2") {
		t.Error("state holds the write-only value")
	}

	// What others add, and what the server spells another way, is not drift.
	server.Edit(func(store fake.Store) {
		object := store[loomKey]
		object["labels"].(fake.Object)["theirs"], object["annotations"].(fake.Object)["theirs"] = "1", "2"
		object["twin"], object["colors"], object["pattern"] = "projects/demo/locations/eu/looms/b", []any{"red", "blue"}, fake.Object{"rows": 2}
	})
	tf.Config(fullLoom).WantEmpty()

	// The mask has the changed fields in order, a cleared one included. The body has every field but
	// the immutable one and the one with a request of its own, which follows with a fresh fingerprint.
	changed := strings.NewReplacer(`title               = "Métier"`, "", "speed = 7", "speed = 8", "= 5", "= 9", `"me"`, `"you"`,
		`team = "x"`, `unit = "y"`, `{ why = "test" }`, "{}", "hunter2", "hunter3", `version = "1"`, `version = "2"`).Replace(fullLoom)
	tf.Config(changed).Apply()
	WantLines(t, server.Writes(),
		`PATCH locations/eu/looms/a?updateMask=displayName,motor.speed,motor.brake,spec.length,password,labels,annotations `+
			`{"annotations":{"theirs":"2"},"colors":["blue","red"],"etag":"e1","hint":"h",`+
			`"labels":{"env":"dev","goog-terraform-provisioned":"true","theirs":"1","unit":"y"},"maker":"Jacquard","motor":{"brake":{},"speed":8},"password":"hunter3",`+
			strings.Replace(unchanged, "2.0", "2", 1)+`"spec":{"depth":6,"length":9},"tension":0.25,"twin":"projects/demo/locations/eu/looms/b","weave":"PLAIN","widths":[3,1]}`,
		`POST locations/eu/looms/a:setOwner {"etag":"e3","owner":"you"}`)
	tf.WantEmpty()
	tf.Config(strings.Replace(changed, "oak", "ash", 1)).Want(loom, "replace")
}

func TestDeletionPolicy(t *testing.T) {
	server, tf := Setup(t)
	config := func(provider, policy string) string {
		return `provider "google" { deletion_policy = ` + provider + ` }
resource "google_weave_loom" "a" {
  location        = "eu"
  loom_id         = "a"
  deletion_policy = ` + policy + "\n}"
	}
	tf.Config(config(`"PREVENT"`, "null")).Apply()
	server.Requests()
	tf.Fails("deletion_policy is PREVENT", "destroy", "-auto-approve")
	tf.Config(config(`"PREVENT"`, `"ABANDON"`)).Apply()
	tf.Apply("-destroy")
	if WantLines(t, server.Writes()); len(tf.State()) > 0 || server.Get(loomKey) == nil {
		t.Error("the loom should be gone from state, and only from state")
	}

	// It comes back by a short form of its id, with nothing to change.
	tf.Config(config("null", "null")+"\nimport {\n  to = "+loom+"\n  id = \"eu/a\"\n}").Want(loom, "no-op")
	tf.Fails("matches none of these forms", "import", loom, "a")
	tf.Run("import", loom, "projects/demo/locations/eu/looms/a")
	tf.Apply("-destroy")
	WantLines(t, server.Writes(), "DELETE locations/eu/looms/a")
}

func TestInvalidValues(t *testing.T) {
	_, tf := Setup(t)
	out := tf.Config(strings.Replace(fullLoom, `"{ \"rows\": 2.0 }"`, "\"{\"\n  weave = \"SATIN\"\n  password = \"p\"", 1)+`
resource "google_weave_loom_iam_member" "a" {
  loom_id = "a"
  role    = "r"
  member  = "a@example.com"
}`).Fails("is not JSON", "validate")
	for _, want := range []string{`"SATIN" is not one of PLAIN, TWILL`, "conflicts with password", "must be KIND:NAME"} {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
			t.Errorf("the errors lack %q:\n%s", want, out)
		}
	}
}
