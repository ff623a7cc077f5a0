package iam

import (
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestPathOf(t *testing.T) {
	const path = "projects/{{project}}/locations/{{location}}/looms/{{loom}}"
	parent := &Parent{Path: path, Attribute: "loom", Formats: []string{path, "{{project}}/{{location}}/{{loom}}", "{{loom}}"}}
	settings := &mapping.Settings{Values: map[string]string{"project": "p", "location": "r"}}
	for _, c := range []struct {
		settings *mapping.Settings
		attrs    mapping.Object
		want     string // empty for an error
	}{
		{settings, mapping.Object{"loom": "a"}, "projects/p/locations/r/looms/a"},
		{settings, mapping.Object{"loom": "a", "project": "o", "location": "l"}, "projects/o/locations/l/looms/a"},
		{settings, mapping.Object{"loom": "o/l/a", "project": "x"}, "projects/o/locations/l/looms/a"},
		{nil, mapping.Object{"loom": "https://h/v1/projects/o/locations/l/looms/a"}, "projects/o/locations/l/looms/a"},
		{nil, mapping.Object{"loom": "a"}, ""},
		{settings, mapping.Object{"loom": "looms/a"}, ""},
		{settings, mapping.Object{"loom": "https://h/a"}, ""},
	} {
		got, err := parent.PathOf(c.settings, c.attrs)
		if (err != nil) != (c.want == "") || err == nil && got != c.want {
			t.Errorf("%v gave %q, %v; want %q", c.attrs, got, err, c.want)
		}
	}
}

func TestEqualPoliciesHaveEqualText(t *testing.T) {
	policy, err := ParsePolicy(`{"etag": "x", "version": 3,
		"bindings": [
			{"role": "b", "members": ["user:B@x", "principal://Case"]}, {"role": "empty"},
			{"role": "a", "members": ["allUsers"], "condition": {"title": "t", "expression": "e"}},
			{"role": "b", "members": ["user:b@x", "deleted:serviceAccount:A@x"]}, {"role": "a", "members": ["group:g"]}],
		"auditConfigs": [
			{"service": "s", "auditLogConfigs": [{"logType": "W", "exemptedMembers": ["user:b"]}, {"logType": "R"}]},
			{"service": "s", "auditLogConfigs": [{"logType": "W", "exemptedMembers": ["user:a"]}]}]}`)
	const want = `{"auditConfigs":[{"auditLogConfigs":[{"logType":"R"},{"exemptedMembers":["user:a","user:b"],"logType":"W"}],"service":"s"}],` +
		`"bindings":[{"members":["group:g"],"role":"a"},{"condition":{"expression":"e","title":"t"},"members":["allUsers"],"role":"a"},` +
		`{"members":["deleted:serviceAccount:a@x","principal://Case","user:b@x"],"role":"b"}]}`
	if err != nil || policy.String() != want {
		t.Errorf("got %v, %v\nwant %s", policy, err, want)
	}
}

func TestChecks(t *testing.T) {
	for name, values := range map[string]map[string]bool{
		"member":      {"user:a@x": true, "allUsers": true, "a@x": false, "user:": false, "deleted:user:a@x": false},
		"policy_data": {"{}": true, "": false, "null": false, "[]": false, `{"bindings": 1}`: false},
	} {
		for value, good := range values {
			if err := Checks[name](value); (err == nil) != good {
				t.Errorf("%s = %q gave %v", name, value, err)
			}
		}
	}
}
