package tfplan2cai_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/tfplan2cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	m "github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	shelves   = "projects/{{project}}/zones/{{zone}}/shelves"
	shelfName = "//shop.googleapis.com/projects/p/zones/z/shelves/"
)

func registry() cai.Registry {
	service := &cai.Service{Host: "shop.googleapis.com", Version: "v1"}
	project := &m.Field{Name: "project", Kind: m.String, Computed: true, Settings: []string{"project"}}
	zone := &m.Field{Name: "zone", Kind: m.String, Computed: true, Settings: []string{"zone"}}
	name := &m.Field{Name: "name", API: "name", Kind: m.String, Required: true}
	owner := func(s *m.Scope, v any) (any, error) {
		out, err := s.ExpandItem(s.Field, 0, m.First(v), m.ForCreate)
		if m.First(v) != nil && m.AsObject(out)["email"] == nil {
			m.AsObject(out)["email"] = "default"
		}
		return out, err
	}
	strict := func(s *m.Scope, body m.Object) (m.Object, error) {
		if body["title"] == nil {
			return nil, errors.New("a title is needed")
		}
		return body, nil
	}
	// door stands for the hooks that give a default to what they find unset.
	door := func(s *m.Scope, v any) (any, error) {
		if m.First(v) == nil {
			return nil, nil
		}
		if m.Dig(v, "lock") == "any" {
			s.Assume("any lock is taken to be a padlock")
		}
		return m.Object{"open": m.Dig(v, "shut") != true, "glazed": m.Dig(v, "pane") == "GLASS", "hinges": 2}, nil
	}
	panes := []*cai.Rule{{Path: "door.pane", Values: []string{"WOOD", "GLASS"}}}
	r := cai.Registry{}
	r.Add(&cai.Definition{Service: service, Kind: "Note", Name: "projects/{{project}}/notes/{{%name}}", Mapping: &m.Resource{
		Type: "google_note", Fields: m.Fields{
			name, project,
			{Name: "on", API: "on", Kind: m.Bool, Default: true},
			{Name: "page", API: "page", Kind: m.Block, Fields: m.Fields{{Name: "lines", API: "lines", Kind: m.Int, Default: int64(30)}}},
		},
	}}, &cai.Definition{Service: service, Kind: "Desk", Name: "projects/{{project}}/locations/{{location}}/desks/{{name}}", Mapping: &m.Resource{
		Type: "google_desk", Fields: m.Fields{
			project, {Name: "location", Kind: m.String, Computed: true, Settings: []string{"zone", "region"}},
			{Name: "name", API: "name", Kind: m.String, Computed: true, UniqueFrom: "name_prefix"}, {Name: "name_prefix", Kind: m.String},
		},
	}})
	r.Add(&cai.Definition{Service: service, Kind: "Shelf", Name: shelves + "/{{name}}", Rules: panes, Mapping: &m.Resource{
		Type: "google_shelf", ID: shelves + "/{{name}}", Fields: m.Fields{
			name, project, zone,
			{Name: "size", API: "size", Kind: m.Int},
			{Name: "pin", API: "pin", Kind: m.String, Sensitive: true},
			{Name: "pin_wo", API: "pin", Kind: m.String, WriteOnly: true},
			{Name: "room", API: "room", Kind: m.String, Link: "projects/{{project}}/regions/{{region}}/rooms"},
			{Name: "door", API: "door", Kind: m.Block, Expand: door, Fields: m.Fields{
				{Name: "shut", API: "shut", Kind: m.Bool}, {Name: "pane", API: "pane", Kind: m.String}, {Name: "lock", API: "lock", Kind: m.String},
			}},
			{Name: "tags", API: "tags", Kind: m.List, Elem: m.String, SendEmpty: true},
			{Name: "next", API: "next", Kind: m.String, Link: shelves},
			{Name: "notes", API: "notes", Kind: m.Map, Expand: builtin.MapToItems},
			{Name: "motto", Kind: m.String, EntryOf: &m.Entry{Field: "notes", Key: "motto"}},
			{Name: "slot", API: "slots", Kind: m.Blocks, Fields: m.Fields{{Name: "text", API: "text", Kind: m.String, SendEmpty: true}, {Name: "n", API: "n", Kind: m.Int}}},
			{Name: "owner", API: "owner", Kind: m.Block, Expand: owner, Fields: m.Fields{
				{Name: "email", API: "email", Kind: m.String, Computed: true}, {Name: "n", API: "n", Kind: m.Int},
			}},
			{Name: "labels", API: "labels", Kind: m.Map, NoWrite: true, Labels: &m.Labels{Merged: "terraform_labels", Effective: "effective_labels", Attribution: true}},
			{Name: "terraform_labels", API: "labels", Kind: m.Map, Output: true, NoWrite: true},
			{Name: "effective_labels", API: "labels", Kind: m.Map, Output: true, Echo: true},
		},
	}}, &cai.Definition{Service: service, Kind: "Book", Name: shelves + "/{{shelf}}/books/{{name}}", Mapping: &m.Resource{
		Type: "google_book", ID: shelves + "/{{shelf}}/books/{{name}}", Encoder: strict, Fields: m.Fields{
			name, project, zone, {Name: "shelf", Kind: m.String, Link: shelves}, {Name: "title", API: "title", Kind: m.String},
		},
	}})
	r.Add((&cai.Policy{Service: service, Kind: "Shelf", Name: shelves + "/{{shelf}}", Parent: &iam.Parent{
		Type: "google_shelf", Path: shelves + "/{{shelf}}", Attribute: "shelf", Defaulted: []string{"project", "zone"},
		Formats: []string{shelves + "/{{shelf}}", "{{shelf}}"},
	}}).Definitions()...)
	return r
}

var resourceType = regexp.MustCompile(`^(?:(.*)\.)?(google_\w+|terraform_data)\.`)

// change writes one of resource_changes. members are those of its change object, but for actions.
func change(address, actions, members string) string {
	parts := resourceType.FindStringSubmatch(address)
	return fmt.Sprintf(`{"address": %q, "module_address": %q, "mode": "managed", "type": %q, "change": {"actions": ["%s"], %s}}`,
		address, parts[1], parts[2], strings.ReplaceAll(actions, ",", `","`), members)
}

func planOf(rest string, changes ...string) []byte {
	return fmt.Appendf(nil, `{"format_version": "1.2", %s "resource_changes": [%s]}`, rest, strings.Join(changes, ","))
}

func convert(t *testing.T, opts tfplan2cai.Options, plan []byte) (assets []cai.Asset, warnings []string) {
	t.Helper()
	raw, rawErr := tfplan2cai.ConvertRaw(t.Context(), registry(), plan, &opts)
	opts.Warn = func(message string) { warnings = append(warnings, message) }
	assets, err := tfplan2cai.Convert(t.Context(), registry(), plan, &opts)
	if err := errors.Join(err, rawErr); err != nil {
		t.Fatal(err)
	}
	want, _ := json.Marshal(assets)
	got, _ := json.Marshal(raw)
	same(t, string(want), string(got))
	return assets, warnings
}

var (
	defaults = tfplan2cai.Options{DefaultProject: "p", DefaultZone: "z"}
	hash     = regexp.MustCompile(`placeholder-\w+`)
)

func names(assets []cai.Asset) (list []string) {
	for _, asset := range assets {
		list = append(list, hash.ReplaceAllString(strings.TrimPrefix(asset.Name, "//shop.googleapis.com/"), "?"))
	}
	return list
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAsset(t *testing.T) {
	opts := tfplan2cai.Options{Project: "p", DefaultZone: "z", AncestryCache: map[string]string{"p": "organization/1/folder/2"}}
	assets, warnings := convert(t, opts, planOf("", change("google_shelf.a", "create", `"after": {"name": "a", "size": 9007199254740993}`)))
	same(t, []cai.Asset{{
		Name: shelfName + "a", Type: "shop.googleapis.com/Shelf", TfplanAddress: []string{"google_shelf.a"},
		Ancestors: []string{"projects/p", "folders/2", "organizations/1"}, AncestryPath: "organization/1/folder/2/project/p",
		Resource: &cai.Resource{
			Version: "v1", DiscoveryName: "Shelf", DiscoveryDocumentURI: "https://www.googleapis.com/discovery/v1/apis/shop/v1/rest",
			Parent: "//cloudresourcemanager.googleapis.com/projects/p", Data: m.Object{"name": "a", "size": int64(9007199254740993), "tags": []any{}},
		},
	}}, assets)
	same(t, []string(nil), warnings)
}

func TestActions(t *testing.T) {
	var changes []string
	for _, actions := range []string{"create", "update", "delete,create", "create,delete", "no-op", "delete", "forget"} {
		after := fmt.Sprintf(`{"name": %q}`, actions)
		if actions == "delete" || actions == "forget" {
			after = "null"
		}
		changes = append(changes, change(fmt.Sprintf("module.m[0].google_shelf.a[%q]", actions), actions, `"before": {"name": "old"}, "after": `+after))
	}
	plan := planOf("", append(changes,
		change("terraform_data.x", "create", `"after": {}`), change("google_other.gone", "delete", `"before": {}`),
		`{"address": "data.google_shelf.d", "mode": "data", "type": "google_shelf", "change": {"actions": ["read"], "after": {"name": "read"}}}`,
	)...)
	const in = "projects/p/zones/z/shelves/"
	assets, warnings := convert(t, defaults, plan)
	same(t, []string{in + "create", in + "create,delete", in + "delete,create", in + "update"}, names(assets))
	same(t, []string{"terraform_data.x: not converted: the resource type terraform_data is not supported"}, warnings)

	all := defaults
	all.ConvertUnchanged = true
	assets, _ = convert(t, all, plan)
	same(t, []string{in + "create", in + "create,delete", in + "delete,create", in + "no-op", in + "update"}, names(assets))
}

func TestData(t *testing.T) {
	const configuration = `"configuration": {
	  "provider_config": {"google": {"expressions": {"default_labels": {"constant_value": {"team": "x"}}}}},
	  "root_module": {"resources": [{"address": "google_shelf.a", "provider_config_key": "google", "expressions": {%s}}]}},`
	const blank = `"labels":{"team":"x"},"name":"a","tags":[]`
	for name, tc := range map[string]struct{ members, expressions, want, warning string }{
		"unknown values": {
			members: `"after": {"slot": [{"n": 1}], "tags": ["a", null], "notes": {"k": "v"}},
				"after_unknown": {"name": true, "size": true, "motto": true, "slot": [{"text": true}], "tags": [false, true], "notes": {"u": true}}`,
			want:    `{"labels":{"team":"x"},"notes":[{"key":"k","value":"v"}],"slots":[{"n":1}],"tags":["a"]}`,
			warning: `not known from the plan: motto, name, notes["u"], size, slot.text, tags[1]`,
		},
		"a list of nothing known is not an empty one": {
			members: `"after": {"name": "a", "tags": [null]}, "after_unknown": {"tags": [true]}`,
			want:    `{"labels":{"team":"x"},"name":"a"}`, warning: "not known from the plan: tags[0]",
		},
		"links in an unknown zone": {
			members: `"after": {"name": "a", "next": "b", "room": "c"}, "after_unknown": {"zone": true}`, expressions: `"zone": {"references": ["local.z"]}`,
			want:    `{"labels":{"team":"x"},"name":"a","next":"projects/p/zones/?/shelves/b","room":"projects/p/regions/?/rooms/c","tags":[]}`,
			warning: "not known from the plan: zone",
		},
		"sensitive values": {
			members: `"after": {"name": "SECRET", "pin": "SECRET", "tags": ["SECRET"], "slot": [{"n": 1, "text": "SECRET"}], "notes": {"a": "b", "c": "SECRET"},
				"labels": {"a": "b", "c": "SECRET"}, "effective_labels": {"a": "b", "c": "SECRET"}},
				"after_sensitive": {"name": true, "tags": true, "slot": [{"text": true}], "notes": {"c": true}, "labels": {"c": true}}`,
			want:    `{"labels":{"a":"b"},"notes":[{"key":"a","value":"b"}],"slots":[{"n":1}]}`,
			warning: `withheld as sensitive: labels["c"], name, notes["c"], pin, slot.text, tags`,
		},
		"sensitive labels": {
			members: `"after": {"name": "a", "labels": {"SECRET": "SECRET"}, "effective_labels": {"SECRET": "SECRET", "team": "x"}}, "after_sensitive": {"labels": true}`,
			want:    `{` + blank + `}`, warning: "withheld as sensitive: labels",
		},
		"a sensitive attribute that is unset": {members: `"after": {"name": "a", "pin": ""}, "after_sensitive": {"pin": true, "size": true}`, want: `{` + blank + `}`},
		"a write-only argument": {
			members: `"after": {"name": "a", "pin_wo": null}`, expressions: `"pin_wo": {"constant_value": "SECRET"}`,
			want: `{` + blank + `}`, warning: "withheld as sensitive: pin_wo",
		},
		"labels from an old provider": {members: `"after": {"name": "a", "labels": {"a": "b"}}`, want: `{"labels":{"a":"b","team":"x"},"name":"a","tags":[]}`},
		"an unknown label": {
			members: `"after": {"name": "a", "labels": {"a": "b"}}, "after_unknown": {"labels": {"team": true}, "effective_labels": true}`,
			want:    `{"labels":{"a":"b","goog-terraform-provisioned":"true"},"name":"a","tags":[]}`, warning: `not known from the plan: labels["team"]`,
		},
		"unknown labels may override any default": {
			members: `"after": {"name": "a"}, "after_unknown": {"labels": true, "effective_labels": true}`,
			want:    `{"name":"a","tags":[]}`, warning: "not known from the plan: labels",
		},
		"a hook fills in what is unset": {
			members: `"after": {"name": "a", "owner": [{"n": 1}]}, "after_unknown": {"owner": [{"email": true}]}`, expressions: `"owner": [{"n": {"constant_value": 1}}]`,
			want: `{"labels":{"team":"x"},"name":"a","owner":{"email":"default","n":1},"tags":[]}`,
		},
		"a hook does not fill in what is unknown": {
			members: `"after": {"name": "a", "owner": [{"n": 1}]}, "after_unknown": {"owner": [{"email": true}]}`, expressions: `"owner": [{"email": {"references": ["local.e"]}}]`,
			want:    `{"labels":{"team":"x"},"name":"a","owner":{"n":1},"tags":[]}`,
			warning: "not known from the plan: owner.email\nleft out of the data, as it depends on those: owner.email",
		},
		"a hook does not take a sensitive Boolean for false": {
			members: `"after": {"name": "a", "door": [{"shut": true}]}, "after_sensitive": {"door": [{"shut": true}]}`,
			want:    `{"door":{"glazed":false,"hinges":2},` + blank + `}`,
			warning: "withheld as sensitive: door.shut\nleft out of the data, as it depends on those: door.open",
		},
		"a hook does not take an unknown enum for its default": {
			members: `"after": {"name": "a", "door": [{}]}, "after_unknown": {"door": [{"pane": true}]}`,
			want:    `{"door":{"hinges":2,"open":true},` + blank + `}`,
			warning: "not known from the plan: door.pane\nleft out of the data, as it depends on those: door.glazed",
		},
		"a hook's guess": {
			members: `"after": {"name": "a", "door": [{"lock": "any"}]}`,
			want:    `{"door":{"glazed":false,"hinges":2,"open":true},` + blank + `}`, warning: "any lock is taken to be a padlock",
		},
		"another provider's attributes": {
			members: `"after": {"name": "a", "id": "x", "size": "big", "newer": true, "off": false, "slot": [{"newer": "SECRET"}]}`,
			want:    `{"labels":{"team":"x"},"name":"a","slots":[{"text":""}],"tags":[]}`,
			warning: "left out, as the definition lacks the attribute or gives it another type: newer, size, slot.newer",
		},
	} {
		t.Run(name, func(t *testing.T) {
			assets, warnings := convert(t, defaults, planOf(fmt.Sprintf(configuration, tc.expressions), change("google_shelf.a", "create", tc.members)))
			data, _ := json.Marshal(assets[0].Resource.Data)
			same(t, tc.want, hash.ReplaceAllString(string(data), "?"))
			same(t, tc.warning, strings.ReplaceAll(strings.Join(warnings, "\n"), "google_shelf.a: ", ""))
			if whole, _ := json.Marshal(assets); strings.Contains(string(whole), "SECRET") {
				t.Errorf("a secret shows: %s", whole)
			}
		})
	}
}

func TestParentInTheSamePlan(t *testing.T) {
	const rest = `"configuration": {"root_module": {"resources": [
	  {"address": "google_book.a", "expressions": {"shelf": {"references": ["google_shelf.s[1].id", "google_shelf.s[1]", "google_shelf.s"]}}},
	  {"address": "google_book.b", "expressions": {"shelf": {"references": ["local.s"]}}}]}},`
	const book = `"after": {"name": "n"}, "after_unknown": {"shelf": true, "project": true, "zone": true, "title": true}`
	assets, warnings := convert(t, defaults, planOf(rest,
		change("google_book.a", "create", book), change("google_book.b[0]", "create", book), change("google_book.b[1]", "create", book),
		change("google_shelf.s[1]", "create", `"after": {"name": "s", "project": "a", "zone": "y"}`)))
	const unknown = "projects/?/zones/?/shelves/?/books/n"
	same(t, []string{"projects/a/zones/y/shelves/s", "projects/a/zones/y/shelves/s/books/n", unknown, unknown}, names(assets))
	if assets[2].Name == assets[3].Name {
		t.Errorf("two resources are both %s", assets[2].Name)
	}
	same(t, m.Object{"name": "n"}, assets[1].Resource.Data)
	same(t, []string{
		"google_book.a: converted in part, as some values are unknown or sensitive: a title is needed",
		"google_book.a: not known from the plan: title",
		"google_book.a: the asset's name takes shelf to be just google_shelf.s[1].id",
	}, warnings[:3])
	same(t, []string{"project", "shelf", "title", "zone"}, assets[2].TfplanMissing)
}

func TestChainAndCycleOfReferences(t *testing.T) {
	var blocks, changes []string
	for from, to := range map[string]string{"a": "b", "b": "c", "c": "none", "x": "y", "y": "x"} {
		blocks = append(blocks, fmt.Sprintf(`{"address": "google_book.%s", "expressions": {"shelf": {"references": ["google_book.%s.name"]}}}`, from, to))
		values := `"after": {"name": "` + from + `", "title": "t"}, "after_unknown": {"shelf": true}`
		if from == "c" {
			values = `"after": {"name": "c", "title": "t", "shelf": "end"}`
		}
		changes = append(changes, change("google_book."+from, "create", values))
	}
	plan := planOf(`"configuration": {"root_module": {"resources": [`+strings.Join(blocks, ",")+`]}},`, changes...)
	assets, err := tfplan2cai.Convert(t.Context(), registry(), plan, &defaults)
	const in = "projects/p/zones/z/shelves/"
	same(t, []any{[]string{in + "b/books/a", in + "c/books/b", in + "end/books/c", in + "x/books/y", in + "y/books/x"}, nil}, []any{names(assets), err})
}

func TestOwnNameIsNotTakenFromWhatItRefersTo(t *testing.T) {
	const rest = `"configuration": {"root_module": {"resources": [
	  {"address": "google_shelf.b", "expressions": {"name": {"references": ["google_shelf.a.id", "google_shelf.a"]}}}]}},`
	assets, warnings := convert(t, defaults, planOf(rest,
		change("google_shelf.a", "create", `"after": {"name": "a"}`), change("google_shelf.b", "create", `"after": {}, "after_unknown": {"name": true}`)))
	same(t, []string{"projects/p/zones/z/shelves/a", "projects/p/zones/z/shelves/?"}, names(assets))
	same(t, []string{"google_shelf.b: not known from the plan: name"}, warnings)
}

func TestEscapedNameAndDefaultsForNull(t *testing.T) {
	assets, warnings := convert(t, defaults, planOf("",
		change("google_note.a", "create", `"after": {"name": "a/b c", "on": null, "page": [{"lines": null}]}`),
		change("google_note.b", "create", `"after": {"name": "b", "on": false, "page": []}`)))
	same(t, []string{"projects/p/notes/a%2Fb%20c", "projects/p/notes/b"}, names(assets))
	same(t, m.Object{"name": "a/b c", "on": true, "page": m.Object{"lines": int64(30)}}, assets[0].Resource.Data)
	same(t, m.Object{"name": "b"}, assets[1].Resource.Data)
	same(t, []string(nil), warnings)
}

func TestIAM(t *testing.T) {
	const rest = `"configuration": {"root_module": {"resources": [
	  {"address": "google_shelf_iam_member.by_id", "expressions": {"shelf": {"references": ["google_shelf.a.id", "google_shelf.a"]}}}]}},`
	grant := func(address, action, values string) string {
		return change("google_shelf_iam_"+address, action, fmt.Sprintf(`"before": {%s}, "after": {%[1]s}, "after_unknown": {"project": true, "zone": true}`, values))
	}
	assets, warnings := convert(t, defaults, planOf(rest,
		grant("member.kept", "no-op", `"shelf": "projects/p/zones/z/shelves/a", "role": "r1", "member": "user:Kept@x"`),
		grant("member.gone", "delete", `"shelf": "a", "role": "r1", "member": "user:gone@x"`),
		grant("member.if", "create", `"shelf": "a", "role": "r1", "member": "user:if@x", "condition": [{"title": "t", "expression": "true"}]`),
		change("google_shelf_iam_member.by_id", "create", `"after": {"role": "r2", "member": "user:id@x"}, "after_unknown": {"shelf": true}`),
		change("google_shelf_iam_member.later", "create", `"after": {"shelf": "a", "role": "r9"}, "after_unknown": {"member": true}`),
		grant("binding.b", "update", `"shelf": "a", "role": "r1", "members": ["user:b@x"]`),
		grant("policy.p", "no-op", `"shelf": "a", "policy_data": "{\"bindings\": [{\"role\": \"r1\", \"members\": [\"allUsers\"]}, {\"role\": \"r3\", \"members\": [\"allUsers\"]}]}"`),
		change("google_shelf.a", "no-op", `"after": {"name": "a"}`),
		grant("member.alone", "create", `"shelf": "b", "role": "r1", "member": "allUsers"`),
		grant("member.unchanged", "no-op", `"shelf": "c", "role": "r1", "member": "allUsers"`),
		grant("member.last", "delete", `"shelf": "d", "role": "r1", "member": "allUsers"`),
	))
	same(t, []string{"projects/p/zones/z/shelves/a", "projects/p/zones/z/shelves/b"}, names(assets))
	same(t, []iam.Binding{
		{Role: "r1", Members: []string{"user:b@x", "user:kept@x"}},
		{Role: "r1", Members: []string{"user:if@x"}, Condition: iam.Condition{Title: "t", Expression: "true"}},
		{Role: "r2", Members: []string{"user:id@x"}},
		{Role: "r3", Members: []string{"allUsers"}},
	}, assets[0].IAMPolicy.Bindings)
	same(t, []any{"a", true}, []any{assets[0].Resource.Data["name"], assets[1].Resource == nil})
	same(t, []string{
		"google_shelf_iam_member.by_id: the asset's name takes shelf to be just google_shelf.a.id",
		"google_shelf_iam_member.later: not known from the plan: member",
		"google_shelf_iam_member.alone: the asset's policy has only the grants in this plan, and the object may have others",
	}, warnings)
	same(t, [][]string{{"iam_policy.member"}, {"iam_policy.bindings"}}, [][]string{assets[0].TfplanMissing, assets[1].TfplanMissing})
}

func TestAncestry(t *testing.T) {
	plan := planOf("", change("google_shelf.a", "create", `"after": {"name": "a"}`))
	for _, tc := range []struct{ key, path, want string }{
		{"", "", "organization/unknown/project/p"},
		{"", "organizations/1/folders/2/folders/3/", "organization/1/folder/2/folder/3/project/p"},
		{"p", "organization/1/project/77", "organization/1/project/77"},
		{"other", "organization/1", "organization/unknown/project/p"},
	} {
		opts := defaults
		opts.AncestryCache = map[string]string{tc.key: tc.path}
		assets, warnings := convert(t, opts, plan)
		same(t, tc.want, assets[0].AncestryPath)
		same(t, tc.key == "other", len(warnings) == 1)
	}
	for _, path := range []string{"1", "organization", "org/1", "folder/1/organization/2", "organization//folder/1"} {
		if _, err := tfplan2cai.Convert(t.Context(), registry(), plan, &tfplan2cai.Options{AncestryCache: map[string]string{"": path}}); err == nil {
			t.Errorf("the ancestry %q is accepted", path)
		}
	}
}

func TestWrongInput(t *testing.T) {
	whole := planOf("", change("google_shelf.a", "create", `"after": {"name": "é"}`))
	inputs := map[string]string{
		"PK\x03\x04":                         "binary plan",
		`{}`:                                 "not a plan",
		`null`:                               "not a plan",
		`[1]`:                                "expected a JSON object",
		`resource "a" "b" {}`:                "line 1, column 1: not valid JSON",
		`[{"name": "a", "asset_type": "b"}]`: "cai2hcl",
		`{"@level": "info"}` + "\n" + `{"@level": "info"}`:                   "log of a Terraform command",
		`{"format_version": "1.0", "values": {}}`:                            "state",
		`{"version": 4, "lineage": "x"}`:                                     "state",
		`{"format_version": "2.0", "resource_changes": []}`:                  "unsupported plan format version",
		`{"format_version": "1.0", "resource_changes": "x"}`:                 "resource_changes cannot be a JSON string",
		string(planOf("", "null")):                                           "resource_changes[0]: it lacks",
		string(planOf("", change("google_shelf.a", "create", `"after": 1`))): "google_shelf.a has no values",
	}
	for n := 1; n < len(whole); n++ {
		inputs[string(whole[:n])] = "cut short"
	}
	for input, want := range inputs {
		_, err := tfplan2cai.Convert(t.Context(), registry(), []byte(input), nil)
		if text := fmt.Sprint(err); !strings.Contains(text, want) || !strings.Contains(text, "terraform show -json") {
			t.Errorf("%q gives %v, want %q and advice", input, err, want)
		}
	}
}

func TestPlanWithNoChanges(t *testing.T) {
	assets, warnings := convert(t, defaults, []byte(`{"format_version": "0.1", "planned_values": {}, "errored": true}`))
	same(t, []cai.Asset{}, assets)
	same(t, 1, len(warnings))
}
