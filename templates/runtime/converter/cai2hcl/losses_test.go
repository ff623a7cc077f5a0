package cai2hcl_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	m "github.com/tfloom/tfloom/templates/runtime/mapping"
)

// crate has the shapes in which a key is hard to account for: a shared list, and hooks.
func crate(service *cai.Service) *cai.Definition {
	const name = "projects/{{project}}/crates/{{%name}}"
	text := func(name string) *m.Field { return &m.Field{Name: name, API: name, Kind: m.String} }
	return &cai.Definition{Service: service, Kind: "Crate", Name: name, ImportID: name, Mapping: &m.Resource{
		Type: "google_crate",
		Encoder: func(_ *m.Scope, body m.Object) (m.Object, error) {
			body["shape"] = "BOX"
			return body, nil
		},
		Decoder: func(_ *m.Scope, body m.Object) (m.Object, error) {
			if body["oldColour"] != nil {
				body["colour"] = body["oldColour"]
			}
			delete(body, "erased")
			return body, nil
		},
		Fields: m.Fields{
			{Name: "name", Kind: m.String}, {Name: "project", Kind: m.String}, text("colour"),
			{Name: "state", API: "state", Kind: m.String, Output: true},
			{Name: "wide", API: "size.wide", Kind: m.Int},
			{Name: "lid", API: "parts", Kind: m.Block, Elem: m.Block, Select: m.Object{"is": "lid"}, Fields: m.Fields{text("wood"), text("hinge")}},
			{Name: "side", API: "parts", Kind: m.Blocks, Elem: m.Block, Select: m.Object{"is": "side"}, Fields: m.Fields{text("wood")}},
			{Name: "shelf", API: "shelves", Kind: m.Blocks, Computed: true, Fields: m.Fields{text("name")}},
		},
	}}
}

var commentBreak = regexp.MustCompile(`\n#   `)

// wantNamed converts assets, and checks that the warnings are these and that each is a comment too.
func wantNamed(t *testing.T, input string, notes ...string) (text string) {
	t.Helper()
	text, _, warnings := convert(t, input)
	var got []string
	for _, warning := range warnings {
		_, note, _ := strings.Cut(warning, ": ")
		if got = append(got, note); !strings.Contains(commentBreak.ReplaceAllString(text, " "), note+"\n") {
			t.Errorf("%q is not a comment in:\n%s", note, text)
		}
	}
	same(t, notes, got)
	return text
}

const unread = "not converted, as no attribute reads it: "

func TestKeysThatNoAttributeReads(t *testing.T) {
	for data, want := range map[string]string{
		`"mode": "CSEK", "off": false, "bare": {}, "none": null, "empty": []`:                   "bare, mode, off",
		`"size": {"wide": 1, "tall": 2}`:                                                        "size.tall",
		`"parts": [{"is": "side", "hinge": "brass"}, {"is": "lid", "hinge": "brass"}]`:          "parts.hinge",
		`"parts": [{"is": "lid", "wood": "oak"}, {"is": "foot"}, {"is": "lid", "wood": "ash"}]`: "parts[1], parts[2]",
		`"erased": 1, "shape": "TUBE", "oldColour": "red"`:                                      "erased, shape",
		`"shape": "BOX", "oldColour": "red", "name": "c"`:                                       "",
	} {
		t.Run(data, func(t *testing.T) {
			var notes []string
			if want != "" {
				notes = []string{unread + want}
			}
			wantNamed(t, asset("Crate", "crates/c", `{"state": "READY", `+data+`}`), notes...)
		})
	}
}

func TestAKeyPlantedInAnyObjectIsNamed(t *testing.T) {
	const data = `{"state": "READY", "size": {"wide": 1}, "parts": [{"is": "lid", "wood": "oak"}, {"is": "side"}, {"is": "side", "wood": "ash"}], "shelves": [{"name": "s"}]}`
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var keys []string
		planted := regexp.MustCompile(`\{`).ReplaceAllStringFunc(data, func(brace string) string {
			if random.IntN(2) == 0 {
				return brace
			}
			keys = append(keys, fmt.Sprint("planted", len(keys)))
			value := []string{`"hush"`, `0`, `false`, `{"a": "hush"}`, `["hush"]`}[random.IntN(5)]
			return fmt.Sprintf(`{%q: %s, `, keys[len(keys)-1], value)
		})
		text, _, warnings := convert(t, asset("Crate", "crates/c", planted))
		for _, output := range []string{text, strings.Join(warnings, "\n")} {
			if strings.Count(output, "planted") != len(keys) || strings.Contains(output, "hush") {
				t.Fatalf("%s gives:\n%s", planted, output)
			}
		}
	}
}

func TestChildrenWithNoAssetAreNamed(t *testing.T) {
	wantNamed(t, asset("Crate", "crates/c", `{"shelves": [{"name": "a"}, {"name": "b"}]}`)+asset("Crate", "crates/c/shelves/a", "{}"),
		"not converted, as it has no asset and the others have resources of their own: shelves/b")
}

func TestEscapedName(t *testing.T) {
	for _, path := range []string{"crates/a%2Fb", "crates/a/b"} {
		if text := wantNamed(t, asset("Crate", path, "{}")); !strings.Contains(text, `name    = "a/b"`) {
			t.Errorf("%s gives:\n%s", path, text)
		}
	}
}

func TestPartsOfTheInputBesideTheObject(t *testing.T) {
	crate := asset("Crate", "crates/c", "{}")
	with := func(members string) string { return "{" + members + "," + crate[1:] }
	wantNamed(t, with(`"update_time": "t", "org_policy": [{}], "osInventory": {"a": 1}, "access_level": null, "iam_policy": {"etag": "e", "rules": [1]}`),
		"not converted, as no resource stands for it: iam_policy.rules, org_policy, osInventory")
	wantNamed(t, with(`"iamPolicy": {"auditConfigs": [{"service": "s"}]}`),
		"its IAM policy is not converted, as there are no IAM resources for it: auditConfigs")
	wantNamed(t, `{"assets": [`+crate+`], "nextPageToken": "t"}`,
		"the listing is cut short after this asset: it has a nextPageToken, and the next page is not in the input")
	wantNamed(t, asset("Other", "others/o", "{}"), "not converted: the asset type shop.googleapis.com/Other is not supported")
}

func TestWhatAPlanDoesNotShowIsAVariable(t *testing.T) {
	shelf := asset("Shelf", "locations/l/shelves/a", `{"care": {"by": "me"}}`)
	text, _, warnings := convert(t, `{"tfplan_missing": ["care.dust", "notes[\"k\"]"],`+shelf[1:])
	if !strings.Contains(text, "dust = var.google_shelf-a-care-dust") || !strings.HasSuffix(warnings[0], `does not show: care.dust, notes["k"]`) {
		t.Errorf("%q\n%s", warnings, text)
	}
}

func TestAuditConfigs(t *testing.T) {
	const ticket = `{"name": "//shop.googleapis.com/projects/p/tickets/t", "asset_type": "shop.googleapis.com/Ticket", %s}`
	const bindings = `"bindings": [{"role": "roles/viewer", "members": ["user:a@x"]}]`
	const camel = `"iamPolicy": {` + bindings + `, "auditConfigs": [{"service": "s", "auditLogConfigs": [{"logType": "DATA_READ", "exemptedMembers": ["user:b@x"]}]}]}`
	const snake = `"iam_policy": {` + bindings + `, "audit_configs": [{"service": "s", "audit_log_configs": [{"log_type": 3, "exempted_members": ["user:b@x"]}]}]}`
	for _, policy := range []string{camel, snake} {
		text, _, _ := convert(t, fmt.Sprintf(ticket, policy))
		same(t, `# its auditConfigs need a resource for the whole policy,
#   which removes any grant that is not written in it
resource "google_ticket_iam_policy" "t" {
  project = "p"
  ticket  = "projects/p/tickets/t"
  policy_data = jsonencode({
    auditConfigs = [{
      auditLogConfigs = [{
        exemptedMembers = ["user:b@x"]
        logType         = "DATA_READ"
      }]
      service = "s"
    }]
    bindings = [{
      members = ["user:a@x"]
      role    = "roles/viewer"
    }]
  })
}

import {
  to = google_ticket_iam_policy.t
  id = "projects/p/tickets/t"
}
`, text)
	}
	text := wantNamed(t, fmt.Sprintf(ticket, camel+`, "tfplan_missing": ["iam_policy.member"]`),
		"its IAM policy's auditConfigs are not converted, as the asset has only a part of the policy",
		"the asset comes from a plan that does not show: iam_policy.member")
	same(t, false, strings.Contains(text, "google_ticket_iam_policy"))
}
