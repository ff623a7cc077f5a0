// Package advice reads a product's fake/values.yaml, and makes the configurations that verify and learn
// try, from that advice, the API's description and the definition.
package advice

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Entry is what a product's fake/values.yaml says of a field, where the server or a hook asks for
// more than the definition can say.
type Entry struct {
	api.Source
	// Values are tried in order, in place of made-up ones.
	Values []string `key:"values"`
	// From names an attribute of another resource of the product, as in Team.id. On a real API, such an
	// object is made for the field to refer to.
	From string `key:"from"`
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

func readValues(project *api.Project, p *api.Product) (map[string]map[string]*Entry, api.Diagnostics) {
	return api.ReadFakeFile[map[string]*Entry](project, p, api.ValuesFile)
}

// Check reports the mistakes in a product's advice. The product must be at its least stable version.
func Check(project *api.Project, p *model.Product) api.Diagnostics {
	byResource, diags := readValues(project, p.Def)
	for _, r := range p.Resources {
		bindAdvice(r, byResource[r.Name], true, &diags)
	}
	return diags
}

// Load reads the advice for a resource. Advice for a field that does not exist is an error, except
// in a base or an older API version, which may not have the field yet.
func Load(project *api.Project, r *model.Resource, base bool) (map[*model.Field]Entry, error) {
	byResource, diags := readValues(project, r.Product.Def)
	hasAllFields := !base && r.Product.IsNewest()
	byField := bindAdvice(r, byResource[r.Name], hasAllFields, &diags)
	return byField, diags.Err()
}

// Origin finds the attribute that From names. It gives nils if there is none.
func (e Entry) Origin(p *model.Product) (*model.Resource, *model.Field) {
	resource, attribute, _ := strings.Cut(e.From, ".")
	for _, r := range p.Resources {
		if f := model.Named(r.Fields, attribute); r.Name == resource && f != nil {
			return r, f
		}
	}
	return nil, nil
}

// bindAdvice finds the fields that advice names, and checks its values against them.
func bindAdvice(r *model.Resource, byPath map[string]*Entry, hasAllFields bool, diags *api.Diagnostics) map[*model.Field]Entry {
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
			if _, err := scalarOf(f, strings.ReplaceAll(text, LabelPlaceholder, "label")); err != nil {
				diags.Errorf(pos, "%s cannot be %q: %v", path, text, err)
			}
		}
		return f
	}
	byField := map[*model.Field]Entry{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		a := byPath[path]
		if f := find(a.Pos, path, a.Values...); f != nil {
			byField[f] = *a
		}
		if source, _ := a.Origin(r.Product); a.From != "" && source == nil && hasAllFields {
			diags.Errorf(a.At("from"), "from must be RESOURCE.ATTRIBUTE, for a resource of %s, and %q is none", r.Product.Def.Name, a.From)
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

func fieldPaths(r *model.Resource) (all []string) {
	for f := range model.Walk(r.Fields) {
		all = append(all, f.Path())
	}
	return all
}

// scalarOf reads text as a field's value, or as one of its items.
func scalarOf(f *model.Field, text string) (any, error) {
	if f.Kind == mapping.Map {
		var entries map[string]string
		if err := yaml.Unmarshal([]byte(text), &entries); err != nil {
			return nil, fmt.Errorf("%s takes entries, written as text such as '{key: value}'", f.Name)
		}
		whole := mapping.Object{}
		for key, value := range entries {
			whole[key] = value
		}
		return whole, nil
	}
	if f.Kind.Nested() {
		return nil, fmt.Errorf("%s takes no single value", f.Name)
	}
	return model.Scalar(cmp.Or(f.Elem, f.Kind), text)
}
