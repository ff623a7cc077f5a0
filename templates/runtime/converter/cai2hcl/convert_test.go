package cai2hcl_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai2hcl"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	m "github.com/tfloom/tfloom/templates/runtime/mapping"
)

func registry() cai.Registry {
	const regional, global = "projects/{{project}}/locations/{{location}}/shelves/{{name}}", "projects/{{project}}/global/shelves/{{name}}"
	service := &cai.Service{Host: "shop.googleapis.com", Version: "v1"}
	text := func(name string) *m.Field { return &m.Field{Name: name, API: name, Kind: m.String} }
	name, project := &m.Field{Name: "name", API: "name", Kind: m.String, Required: true}, &m.Field{Name: "project", Kind: m.String, Computed: true}
	r := cai.Registry{}
	r.Add(&cai.Definition{
		Service: service, Kind: "Shelf", Name: regional, ImportID: regional,
		Rules: []*cai.Rule{
			{Path: "wood", Conflicts: []string{"metal"}}, {Path: "metal", Conflicts: []string{"wood"}},
			{Path: "lock.on", OneOf: []string{"lock.on"}}, {Path: "slot.fresh", Provider: "google-beta"},
		},
		Mapping: &m.Resource{Type: "google_shelf", Fields: m.Fields{
			name, project, {Name: "location", Kind: m.String}, text("note"), text("wood"), text("metal"),
			{Name: "deletion_policy", Kind: m.String, Default: "DELETE"},
			{Name: "state", API: "state", Kind: m.String, Output: true},
			{Name: "seed", API: "seed", Kind: m.String, NoRead: true},
			{Name: "pin", API: "pin", Kind: m.String, Sensitive: true},
			{Name: "code", API: "code", Kind: m.Int, Sensitive: true},
			{Name: "lit", API: "lit", Kind: m.Bool, Default: true, ServerDefault: true},
			{Name: "size", API: "size", Kind: m.Int, Computed: true, ServerDefault: int64(10)},
			{Name: "open", API: "open", Kind: m.Bool},
			{Name: "quota", API: "quota", Kind: m.Bool, Nullable: true},
			{Name: "notes", API: "notes", Kind: m.Map, ServerKeys: []m.ServerKey{{Prefix: "shop/"}}},
			{Name: "labels", API: "labels", Kind: m.Map, NoWrite: true, OwnKeys: true, Labels: &m.Labels{}},
			{Name: "lock", API: "lock", Kind: m.Block, KeepEmpty: true, Fields: m.Fields{{Name: "on", API: "on", Kind: m.Bool}}},
			{Name: "care", API: "care", Kind: m.Block, Fields: m.Fields{{Name: "dust", API: "dust", Kind: m.Bool, Default: true}, text("by")}},
			{Name: "affinity", API: "affinity", Kind: m.Block, ServerDefault: []any{m.Object{"type": "ANY"}}, Fields: m.Fields{text("type")}},
			{Name: "slot", API: "slots", Kind: m.Blocks, ServerItems: []m.ServerItem{{Value: m.Object{"key": "own"}}}, Fields: m.Fields{
				{Name: "key", API: "key", Kind: m.String, Required: true}, text("fresh"),
			}},
		}},
	}, &cai.Definition{
		Service: service, Kind: "Shelf", Name: global,
		Mapping: &m.Resource{Type: "google_global_shelf", Fields: m.Fields{name, project}},
	}, &cai.Definition{
		Service: service, Kind: "Ticket", Name: "{{name}}", Collection: "projects/{{project}}/tickets", ImportID: "{{%name}}",
		Mapping: &m.Resource{Type: "google_ticket", Fields: m.Fields{{Name: "name", API: "name", Kind: m.String, Output: true}, project}},
	})
	r.Add(crate(service))
	const tickets = "projects/{{project}}/tickets/{{ticket}}"
	r.Add((&cai.Policy{Service: service, Kind: "Ticket", Name: tickets, Parent: &iam.Parent{Type: "google_ticket", Path: tickets, Attribute: "ticket"}}).Definitions()...)
	return r
}

func asset(kind, path, data string) string {
	return fmt.Sprintf(`{"name": "//shop.googleapis.com/projects/p/%s", "asset_type": "shop.googleapis.com/%s", "resource": {"data": %s}}`, path, kind, data)
}

func convert(t *testing.T, assets ...string) (text string, body *hclsyntax.Body, warnings []string) {
	t.Helper()
	input := []byte(strings.Join(assets, "\n"))
	read, err := cai.ReadAssets(input)
	if err != nil {
		t.Fatal(err)
	}
	out, err := cai2hcl.Convert(registry(), read, &cai2hcl.Options{Warn: func(message string) { warnings = append(warnings, message) }})
	if err != nil {
		t.Fatal(err)
	}
	file, diags := hclsyntax.ParseConfig(out, "main.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%v in:\n%s", diags, out)
	}
	same(t, string(hclwrite.Format(out)), string(out))
	parts, err := convertRaw(input)
	same(t, []any{string(out), nil}, []any{string(slices.Concat(parts...)), err})
	return string(out), file.Body.(*hclsyntax.Body), warnings
}

func convertRaw(input []byte) ([][]byte, error) {
	assets, err := cai.ReadRawAssets(input)
	if err != nil {
		return nil, err
	}
	return cai2hcl.ConvertRaw(registry(), assets, nil)
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestObjectFromTheServer(t *testing.T) {
	text, _, warnings := convert(t, asset("Shelf", "zones/z/shelves/a", `{
		"name": "a", "state": "READY", "seed": "s", "size": "10", "open": false, "quota": false, "wood": "oak", "metal": "none",
		"notes": {"shop/id": "1", "k": "v"}, "labels": {"goog-terraform-provisioned": "true"}, "lock": {}, "care": {"by": "me"},
		"affinity": {"type": "ANY"}, "slots": [{"key": "own"}, {"key": "mine"}]}`))
	same(t, `# not converted, as no attribute reads it: seed
# left to the server, which adds or manages it: notes["shop/id"], slot (1 of 2 blocks)
# left out, as it cannot be set together with what is written: metal
resource "google_shelf" "a" {
  name     = "a"
  project  = "p"
  location = "z"
  wood     = "oak"
  quota    = false
  notes = {
    k = "v"
  }

  lock {
    on = false
  }

  care {
    dust = false
    by   = "me"
  }

  slot {
    key = "mine"
  }
}

import {
  to = google_shelf.a
  id = "projects/p/locations/z/shelves/a"
}
`, text)
	same(t, 3, len(warnings))
}

func TestObjectFromAPlan(t *testing.T) {
	text, _, warnings := convert(t, asset("Shelf", "locations/placeholder-0123456789ab/shelves/a", `{"seed": "s", "pin": "1234", "slots": [{"fresh": "yes"}]}`))
	same(t, `variable "google_shelf-a-location" {
  description = "The location of google_shelf.a."
}

variable "google_shelf-a-pin" {
  description = "The pin of google_shelf.a."
  sensitive   = true
}

variable "google_shelf-a-slot-0-key" {
  description = "The slot.0.key of google_shelf.a."
}

# no import block: the asset does not give its location
resource "google_shelf" "a" {
  provider = google-beta

  name     = "a"
  project  = "p"
  location = var.google_shelf-a-location
  seed     = "s"
  pin      = var.google_shelf-a-pin

  slot {
    key   = var.google_shelf-a-slot-0-key
    fresh = "yes"
  }
}
`, text)
	same(t, 4, len(warnings))
}

func TestLabelsAndTypes(t *testing.T) {
	var assets []string
	for i, name := range []string{"a", "a_2", "a", "a", "1st", "-x", "é.b", "a"} {
		assets = append(assets, asset("Shelf", fmt.Sprintf("locations/l%d/shelves/%s", i%7, name), "{}"))
	}
	_, body, warnings := convert(t, append(assets,
		asset("Shelf", "global/shelves/a", "null"), asset("Ticket", "tickets/7", "{}"), asset("Shelf", "odd", "{}"), asset("Other", "others/o", "{}"),
		`{"name": "//shop.googleapis.com/projects/p/tickets/bare", "asset_type": "shop.googleapis.com/Ticket", "resource": {}}`)...)
	var labels []string
	for _, block := range body.Blocks {
		if block.Type == "resource" {
			labels = append(labels, strings.TrimPrefix(strings.Join(block.Labels, "."), "google_shelf."))
			same(t, true, block.Body.Attributes["project"] != nil)
		}
	}
	same(t, []string{"a", "a_2", "a_3", "a_4", "_1st", "_-x", "__b", "google_global_shelf.a", "google_ticket._7", "google_ticket.bare"}, labels)
	const in = "//shop.googleapis.com/projects/p/"
	same(t, []string{
		in + "locations/l0/shelves/a: not converted again: an earlier asset has this name",
		in + "global/shelves/a: no import block: google_global_shelf cannot be imported",
		in + "odd: not converted: the name is not like //shop.googleapis.com/projects/{{project}}/locations/{{location}}/shelves/{{name}}",
		in + "others/o: not converted: the asset type shop.googleapis.com/Other is not supported",
	}, warnings)
}

func TestPolicy(t *testing.T) {
	text, _, warnings := convert(t, `{"name": "//shop.googleapis.com/projects/p/tickets/t", "assetType": "shop.googleapis.com/Ticket", "iamPolicy": {"bindings": [
		{"role": "roles/viewer", "members": ["user:a@x", "deleted:user:b@x"], "condition": {"title": "by day", "expression": "true"}}]}}`)
	same(t, `# left out of roles/viewer: "deleted:user:b@x" is a deleted member, which cannot be granted a role
resource "google_ticket_iam_binding" "t_viewer" {
  project = "p"
  ticket  = "projects/p/tickets/t"
  role    = "roles/viewer"
  members = ["user:a@x"]

  condition {
    title      = "by day"
    expression = "true"
  }
}

import {
  to = google_ticket_iam_binding.t_viewer
  id = "projects/p/tickets/t roles/viewer by day"
}
`, text)
	same(t, 1, len(warnings))
}

func TestTextStaysText(t *testing.T) {
	pieces := []string{"$", "${", "$${", "%", "%{", "%%{", "{", "}", `"`, `\`, "\n", "\r", "\t", "\x00", "é", "🙂", "for", "null", "a", "1", "-", " ", "#", "~", "EOT"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text string
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		data, _ := json.Marshal(m.Object{"note": text, "notes": m.Object{text: text}, "unread" + text: 1})
		written, body, _ := convert(t, asset("Shelf", "locations/l/shelves/a", string(data)))
		attrs := body.Blocks[0].Body.Attributes
		note, diags := attrs["note"].Expr.Value(nil)
		notes, more := attrs["notes"].Expr.Value(nil)
		if len(body.Blocks) != 2 || diags.HasErrors() || more.HasErrors() || note.AsString() != text || !notes.AsValueMap()[text].RawEquals(note) {
			t.Fatalf("%q is written as:\n%s", text, written)
		}
	}
}

func TestDataOfTheWrongShape(t *testing.T) {
	for data, want := range map[string]string{
		`{"size": "big"}`:                 `reading size: expected a whole number, got "big"`,
		`{"code": "12\"34"}`:              "reading code: the value does not have the field's type",
		`{"size": "x1234", "code": 1234}`: "the data cannot be read, and the reason would show the sensitive code",
		`[]`:                              "resource.data: expected a JSON object, found a JSON array",
	} {
		_, err := convertRaw([]byte(asset("Shelf", "locations/l/shelves/a", data)))
		same(t, "//shop.googleapis.com/projects/p/locations/l/shelves/a: "+want, fmt.Sprint(err))
	}
}
