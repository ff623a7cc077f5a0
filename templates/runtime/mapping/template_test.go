package mapping_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func scope(attrs mapping.Object) *mapping.Scope {
	return (&mapping.Resource{}).Scope(&mapping.Settings{Values: map[string]string{"project": "demo", "region": "eu-west1"}}, attrs)
}

func TestURL(t *testing.T) {
	for _, c := range []struct{ template, value, want string }{
		{"https://h/{{project}}/{{region}}/{{x}}", "a/b c", "https://h/demo/eu-west1/a/b%20c"},
		{"https://h/{{%x}}", "a/b", "https://h/a%2Fb"},
		{"https://h/{{x}}:go", "a?b#c%41", "https://h/a%3Fb%23c%2541:go"},
		{"https://h/p?id={{x}}", "a&force=true", "https://h/p?id=a%26force%3Dtrue"},
		{"https://h/p?id={{x}}", "", "https://h/p?id="},
		{"https://h/{{x}}", "{{project}}", "https://h/%7B%7Bproject%7D%7D"},
		{"https://h/p/{{x}}", "", "x is not set, and the request's address needs it"},
		{"https://h/p/{{x}}", "../q", `x is part of a path and cannot be "../q"`},
		{"https://{{x}}-api.h/", "other.test/", `x is part of a host name and cannot be "other.test/"`},
	} {
		got, err := scope(mapping.Object{"x": c.value}).URL(c.template)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.template, c.value, got, c.want)
		}
	}
}

func TestEscapedParentIsNotEscapedAgain(t *testing.T) {
	table := &mapping.Resource{ID: "{{parent}}/{{name}}", Fields: mapping.Fields{{Name: "parent"}, {Name: "name"}, {Name: "key", API: "key"}}}
	for _, c := range []struct{ name, value, want string }{
		{"parent", "h.test%2Fprojects%2fp", "h.test%2Fprojects%2Fp"},
		{"parent", "%2Fmin%2Fa%20b%3Fc", "%2Fmin%2Fa%20b%3Fc"},
		{"parent", "50%25", "50%2525"},
		{"parent", "a%2Fb%", "a%252Fb%25"},
		{"parent", "a%2F%2e%2e%2Fb", `parent is part of a path and cannot be "a%2F%2e%2e%2Fb"`},
		// A name that the server gave is a path, in which a parent is escaped already.
		{"key", "policies/h.test%2Fp/operations/1", "policies/h.test%2Fp/operations/1"},
		// What also goes in a body or a query is the text itself.
		{"key", "a%2Fb", "a%252Fb"},
		{"name", "a%2Fb", "a%252Fb"},
	} {
		got, err := table.Scope(nil, mapping.Object{c.name: c.value}).URL("{{" + c.name + "}}")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s = %q: got %s, want %s", c.name, c.value, got, c.want)
		}
	}
}

func TestUnstoredLocationComesFromTheID(t *testing.T) {
	region := &mapping.Field{Name: "region", Kind: mapping.String, Settings: []string{"region"}, AddressOnly: true}
	table := &mapping.Resource{ID: "regions/{{region}}/things/a", Fields: mapping.Fields{region}}
	settings := &mapping.Settings{Values: map[string]string{"region": "new"}}
	for id, want := range map[string]string{"": "new", "regions/old/things/a": "old"} {
		s := table.Scope(settings, mapping.Object{"id": id})
		s.FillParameters()
		if got := s.Placeholder("region"); got != want || s.Attrs["region"] != nil {
			t.Errorf("with the id %q, the region is %s and state has %v; want %s and nothing", id, got, s.Attrs["region"], want)
		}
	}
}

func TestParseID(t *testing.T) {
	r := &mapping.Resource{Fields: mapping.Fields{{Name: "parent", Kind: mapping.String}, {Name: "n", Kind: mapping.Int}}}
	formats := []string{"{{%parent}}/rules/{{n}}", "{{n}}"}
	got, err := r.ParseID(formats, "a/b/rules/9007199254740993")
	if diff := cmp.Diff(mapping.Object{"parent": "a/b", "n": int64(9007199254740993)}, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	for id, want := range map[string]string{"a/b": "matches none of these forms", "x": `n in the id "x"`} {
		if _, err := r.ParseID(formats, id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}

// Whatever a value holds, the server sees it as that value and nothing else.
func FuzzURL(f *testing.F) {
	for _, seed := range []string{"a", "a/b", "?", "#", "%2e%2e", "..", "é \x00", "&x=1", "@host"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, inPath, inQuery string) {
		address, err := scope(mapping.Object{"p": inPath, "q": inQuery}).URL("https://h.test/v1/{{p}}?id={{q}}")
		if err != nil {
			return
		}
		u, err := url.Parse(address)
		if err != nil || u.Host != "h.test" || u.Path != "/v1/"+inPath || !cmp.Equal(u.Query(), url.Values{"id": {inQuery}}) {
			t.Fatalf("%q and %q give %s (%v)", inPath, inQuery, address, err)
		}
	})
}

// What a format parses, it renders again.
func FuzzParse(f *testing.F) {
	f.Add("projects/{{a}}/x/{{%b}}", "projects/p/x/y/z")
	f.Add("{{a}}.({{b}}", "1.(2")
	f.Add("{{", "{{")
	f.Add("{{}}{{%}}", "\xff")
	f.Fuzz(func(t *testing.T, format, id string) {
		values, ok := mapping.Parse(format, id)
		if !ok || len(values) != len(mapping.Placeholders(format)) {
			return
		}
		var rendered string
		for _, p := range mapping.Pieces(format) {
			rendered += p.Text + values[p.Name]
		}
		if strings.ToValidUTF8(id, "") == id && rendered != id {
			t.Fatalf("%q parses %q as %v", format, id, values)
		}
	})
}
