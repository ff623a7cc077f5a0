package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/against"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// advice is what a product's fake/values.yaml says of a field, where the server or a hook asks for
// more than the definition can say.
type advice struct {
	api.Source
	// Values are tried in order, in place of made-up ones.
	Values []string `key:"values"`
	// With has other fields, and their values, that must be set whenever this one is.
	With map[string]string `key:"with"`
	// Without has fields that must not be set with this one.
	Without []string `key:"without"`
	// Fixed fields are set and removed, but take no second value or item.
	Fixed bool `key:"fixed"`
	// OneWay fields are changed or added, but not changed back or removed.
	OneWay bool `key:"one_way"`
	// Always sets the field in every configuration that allows it.
	Always bool `key:"always"`
	// Alone keeps the field out of the full configuration.
	Alone bool `key:"alone"`
	// Skip is the reason why the field cannot be tried.
	Skip string `key:"skip"`
}

// CheckFakeFolders reports the mistakes in each product's quirks, values and intended differences.
// The model must have each product at its least stable version.
func CheckFakeFolders(project *api.Project, m *model.Model) (diags api.Diagnostics) {
	for _, p := range m.Products {
		quirks, inQuirks := cloud.ReadQuirks(project, p.Def)
		byResource, inValues := readValues(project, p.Def)
		intended, inDifferences := against.ReadIntended(project, p.Def)
		diags = slices.Concat(diags, inQuirks, inValues, inDifferences)
		for _, r := range p.Resources {
			bindAdvice(r, byResource[r.Name], true, &diags)
			diags = append(diags, cloud.CheckQuirkPaths(r, quirks[r.Name])...)
			diags = append(diags, against.CheckIntended(r, intended[r.Name])...)
		}
	}
	return diags
}

func readValues(project *api.Project, p *api.Product) (map[string]map[string]*advice, api.Diagnostics) {
	return api.ReadFakeFile[map[string]*advice](project, p, api.ValuesFile)
}

// loadAdvice reads the advice for a resource. Advice for a field that does not exist is an error, except
// in a base or an older API version, which may not have the field yet.
func loadAdvice(project *api.Project, r *model.Resource, base bool) (map[*model.Field]advice, error) {
	byResource, diags := readValues(project, r.Product.Def)
	hasAllFields := !base && isNewest(r)
	byField := bindAdvice(r, byResource[r.Name], hasAllFields, &diags)
	return byField, diags.Err()
}

// bindAdvice finds the fields that advice names, and checks its values against them.
func bindAdvice(r *model.Resource, byPath map[string]*advice, hasAllFields bool, diags *api.Diagnostics) map[*model.Field]advice {
	// find reports a path that names no field, and each value that the field cannot take.
	find := func(pos api.Pos, path string, values ...string) *model.Field {
		f := model.At(r.Fields, path)
		if f == nil {
			if hasAllFields {
				diags.Errorf(pos, "%s has no field %s%s", r.Name, path, api.Suggest(path, fieldPaths(r)))
			}
			return nil
		}
		for _, text := range values {
			if _, err := scalarOf(f, text); err != nil {
				diags.Errorf(pos, "%s cannot be %q: %v", path, text, err)
			}
		}
		return f
	}
	byField := map[*model.Field]advice{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		a := byPath[path]
		if f := find(a.Pos, path, a.Values...); f != nil {
			byField[f] = *a
		}
		for other, value := range a.With {
			find(a.At("with"), other, value)
		}
		for _, other := range a.Without {
			find(a.At("without"), other)
		}
	}
	return byField
}

func newestVersion(p *api.Product) *api.Version {
	return slices.MaxFunc(p.Versions, func(a, b *api.Version) int {
		return api.Rank(a.Name) - api.Rank(b.Name)
	})
}

func fieldPaths(r *model.Resource) (all []string) {
	for f := range model.Walk(r.Fields) {
		all = append(all, f.Path())
	}
	return all
}

// scalarOf reads text as a field's value, or as one of its items.
func scalarOf(f *model.Field, text string) (any, error) {
	if f.Kind.Nested() || f.Kind == mapping.Map {
		return nil, fmt.Errorf("%s takes no single value", f.Name)
	}
	return model.Scalar(cmp.Or(f.Elem, f.Kind), text)
}
