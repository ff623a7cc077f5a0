package verify

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/synth"
	"github.com/tfloom/tfloom/generator/verify/cloud"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// advice is what a product's fake/values.yaml says of a field, where the server or a hook asks for
// more than the definition can say.
type advice struct {
	// Values are tried in order, in place of made-up ones.
	Values []string `yaml:"values"`
	// With has other fields, and their values, that must be set whenever this one is.
	With map[string]string `yaml:"with"`
	// Without has fields that must not be set with this one.
	Without []string `yaml:"without"`
	// Fixed fields are set and removed, but take no second value or item.
	Fixed bool `yaml:"fixed"`
	// OneWay fields are changed or added, but not changed back or removed.
	OneWay bool `yaml:"one_way"`
	// Always sets the field in every configuration that allows it.
	Always bool `yaml:"always"`
	// Alone keeps the field out of the full configuration.
	Alone bool `yaml:"alone"`
	// Skip is the reason why the field cannot be tried.
	Skip string `yaml:"skip"`
}

// loadAdvice reads the advice for a resource. A base, or an older version, may lack some of the fields.
func loadAdvice(project *api.Project, r *model.Resource, base bool) (map[*model.Field]advice, error) {
	all, file, err := cloud.ReadFile[map[string]advice](project, r.Product, "values")
	byField := map[*model.Field]advice{}
	for _, path := range slices.Sorted(maps.Keys(all[r.Name])) {
		a := all[r.Name][path]
		for _, name := range slices.Concat([]string{path}, slices.Sorted(maps.Keys(a.With)), a.Without) {
			f := model.At(r.Fields, name)
			var values []string
			if value, given := a.With[name]; given {
				values = []string{value}
			} else if name == path {
				values = a.Values
			}
			if f == nil && (base || r.Product.Version != newestVersion(r.Product.Def)) {
				continue
			} else if f == nil {
				return nil, file.Errorf([]string{r.Name, path}, "%s has no field %s%s", r.Name, name, api.Suggest(name, paths(r)))
			}
			for _, text := range values {
				if _, err := scalarOf(f, text); err != nil {
					return nil, file.Errorf([]string{r.Name, path}, "%s cannot be %q", name, text)
				}
			}
		}
		byField[model.At(r.Fields, path)] = a
	}
	delete(byField, nil)
	return byField, err
}

func newestVersion(p *api.Product) *api.Version {
	return slices.MaxFunc(p.Versions, func(a, b *api.Version) int {
		return api.Rank(a.Name) - api.Rank(b.Name)
	})
}

func paths(r *model.Resource) (all []string) {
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
	return mapping.Scalar(cmp.Or(f.Elem, f.Kind), text)
}

// maker returns a maker of configurations for the object with a label.
func (s *subject) maker(label string) synth.Maker {
	return synth.Maker{
		Resource: s.Resource, Label: label,
		Hint: func(f *model.Field, n int) any { return s.hint(f, n, label) },
		Omit: func(f *model.Field) bool { return s.advice[f].Alone || s.advice[f].Skip != "" },
	}
}

// least is the smallest configuration that the server takes.
func (s *subject) least(m synth.Maker) synth.Config {
	config := m.Minimal()
	for f := range model.Walk(s.Resource.Fields) {
		if s.advice[f].Always {
			config, _ = m.With(config, f) // a field that cannot be set is noted by its own lane
		}
	}
	return config
}

func (s *subject) hint(f *model.Field, n int, label string) any {
	if values := s.advice[f].Values; len(values) > 0 {
		v, _ := scalarOf(f, values[n%len(values)]) // checked when loading
		return v
	}
	if path := s.described.Paths[f.Name]; path != "" && f.Parent == nil {
		return strings.ReplaceAll(path, "*", label)
	}
	schema, kind := s.described.Schemas[f], cmp.Or(f.Elem, f.Kind)
	if schema != nil && f.Kind == mapping.Map {
		schema, kind = schema.Values, mapping.String
	}
	if schema == nil || kind != mapping.String || len(f.Enum) > 0 {
		return nil
	}
	values := slices.DeleteFunc(slices.Clone(schema.Enum), func(v string) bool {
		return strings.Contains(v, "UNSPECIFIED") || strings.Contains(v, "UNKNOWN") || !synth.Accepts(s.Resource, f, v)
	})
	if text := formatted(schema, n); text != "" && synth.Accepts(s.Resource, f, text) {
		return text
	} else if len(values) > 0 {
		return values[n%len(values)]
	}
	return nil
}

func formatted(schema *discovery.Schema, n int) string {
	switch schema.Format {
	case "int64", "uint64":
		return fmt.Sprint(3 + n)
	case "duration":
		return fmt.Sprintf("%ds", 600*(n+1))
	case "date-time":
		return fmt.Sprintf("20%d-01-02T15:04:05Z", 40+n)
	case "byte":
		return base64.StdEncoding.EncodeToString(fmt.Append(nil, "value-", n+1))
	}
	return ""
}

// advised gives the fields of a configuration what they need beside them. A field's own value is
// left alone, as it is the one being tried.
func (s *subject) advised(m synth.Maker, config synth.Config, own *model.Field) synth.Config {
	for f := range model.Walk(s.Resource.Fields) {
		a, given := s.advice[f]
		if !given || synth.Get(config, f) == nil {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(a.With)) {
			if other := model.At(s.Resource.Fields, path); other != nil && other != own {
				v, _ := scalarOf(other, a.With[path]) // checked when loading
				config = m.WithValue(config, other, v)
			}
		}
		for _, path := range a.Without {
			if other := model.At(s.Resource.Fields, path); other != nil && !synth.Within(own, other) {
				if less, ok := m.Without(config, other); ok {
					config = less
				}
			}
		}
	}
	return config
}

// asksFor reports whether a field that a configuration sets must have another with it.
func (s *subject) asksFor(config synth.Config, other *model.Field) bool {
	for f, a := range s.advice {
		if _, needs := a.With[other.Path()]; needs && synth.Get(config, f) != nil {
			return true
		}
	}
	return false
}
