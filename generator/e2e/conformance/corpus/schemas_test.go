//go:build conformance

package corpus

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

// declared is a resource as a compiled provider declares it.
type declared struct {
	Fields     map[string]map[string]any
	Importable bool
	Timeouts   map[string]any `json:"timeout_minutes"`
}

func readSchemas(t *testing.T, path string) (schemas map[string]declared) {
	data, err := os.ReadFile(path)
	rig.Must(t, err)
	rig.Must(t, json.Unmarshal(data, &schemas))
	return schemas
}

// difference is one thing that the two providers declare differently. Field is empty for a timeout
// and for the resource itself, and Key is "present" for what only one of them has.
type difference struct {
	Field, Key   string
	Theirs, Ours any
}

func keys[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func differences(theirs, ours declared) (found []difference) {
	if ours.Fields == nil {
		return []difference{{"", "present", true, false}}
	}
	compare := func(field string, a, b map[string]any) {
		for _, key := range keys(a, b) {
			// One side leaves out what is false or 0. A default and a timeout of 0 count.
			unset := func(v any) bool { return v == nil || field != "" && key != "default" && (v == false || v == 0.0) }
			if a[key] != b[key] && (!unset(a[key]) || !unset(b[key])) {
				found = append(found, difference{field, key, a[key], b[key]})
			}
		}
	}
	compare("", map[string]any{"importable": theirs.Importable}, map[string]any{"importable": ours.Importable})
	compare("", theirs.Timeouts, ours.Timeouts)
	for _, field := range keys(theirs.Fields, ours.Fields) {
		if a, b := theirs.Fields[field], ours.Fields[field]; a == nil || b == nil {
			found = append(found, difference{field, "present", a != nil, b != nil})
		} else {
			compare(field, a, b)
		}
	}
	return found
}

// saysMore is the rule for a flag that only describes the plan, which Terraform never sees.
const saysMore = "ForceNew is also on a field that forces replacement through its block, labels or address"

// explain names the rule that accounts for a difference in a resource, or gives "".
func explain(r *model.Resource, d difference) string {
	var field *model.Field
	for f := range model.Walk(r.Fields) {
		if f.Path() == d.Field {
			field = f
		}
	}
	switch {
	case d.Field == "" && d.Theirs == 0.0 && d.Ours == 20.0:
		return "safer: a timeout that the block leaves out is 20 minutes, not 0"
	case d.Field != "" && d.Key == "present" && d.Theirs == true && r.Def.CustomCode != nil && r.Def.CustomCode.ExtraSchemaEntry != "":
		return "added by a hook"
	case field == nil || field.Def == nil && d.Key != "force_new":
	case d.Key == "sensitive" && d.Ours == true && field.Output && holdsSensitive(field), d.Key == "sensitive" && d.Ours == true && inside(field, isSensitive):
		return "safer: what holds a secret, or lies in one, is sensitive"
	case d.Key == "force_new" && d.Ours == true && inside(field, hasNestedUpdateURL):
		return "safer: update_url has no effect on a nested field, so a change forces replacement"
	case d.Key == "force_new" && d.Ours == true && !field.ForceNew:
		return saysMore
	case d.Key == "max_items" && d.Ours == 1.0 && field.Def.Type == "NestedObject" && field.Optional():
		return "safer: a NestedObject that can be written takes one block"
	}
	return ""
}

func isSensitive(f *model.Field) bool { return f.Def != nil && f.Def.Sensitive }

func holdsSensitive(f *model.Field) bool {
	return slices.ContainsFunc(slices.Collect(model.Walk(f.Children)), isSensitive)
}

func hasNestedUpdateURL(f *model.Field) bool {
	return f.Parent != nil && f.Def != nil && f.Def.UpdateURL != ""
}

// inside reports whether a field, or a block around it, passes a test.
func inside(f *model.Field, test func(*model.Field) bool) bool {
	return f != nil && (test(f) || inside(f.Parent, test))
}

// compareSchemas holds a compiled provider to Google's. Resources that Google writes by hand, with
// no YAML, are counted apart.
func compareSchemas(t *testing.T, path string) {
	theirs, ours := readSchemas(t, rig.Shared(t, "corpus/schemas.json")), readSchemas(t, path)
	_, m := open(t, rig.Shared(t, "corpus"))
	definitions := map[string]*model.Resource{}
	for r := range m.Resources() {
		if !r.IAMOnly {
			definitions[r.Type] = r
		}
		if r.Def.IAMPolicy != nil {
			for _, kind := range []string{"policy", "binding", "member"} {
				definitions[r.Type+"_iam_"+kind] = &model.Resource{Def: &api.Resource{}} // no rule applies to these
			}
		}
	}
	same, defined, byRule := 0, 0, map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		if definitions[name] == nil {
			byRule["no YAML"] = append(byRule["no YAML"], name)
			continue
		}
		found := differences(theirs[name], ours[name])
		defined++
		if !slices.ContainsFunc(found, func(d difference) bool { return explain(definitions[name], d) != saysMore }) {
			same++
		}
		for _, d := range found {
			rule := explain(definitions[name], d)
			if byRule[rule] = slices.Compact(append(byRule[rule], name)); rule == "" {
				t.Errorf("no rule explains %s: %+v", name, d)
			}
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		t.Logf("%s: %d %v", rule, len(byRule[rule]), byRule[rule])
	}
	t.Logf("%d resources are declared the same, of %d with YAML and %d in all", same, defined, len(theirs))
	if defined != 1027 || same*100 < defined*97 {
		t.Error("1027 resources should have YAML, and 97% of them should be the same")
	}
}
