package verify

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// maker returns a maker of configurations for the object with a label.
func (s *suite) maker(label string) synth.Maker {
	return synth.Maker{
		Resource: s.Resource, Label: label,
		Hint: func(f *model.Field, n int) any { return s.hint(f, n, label) },
		Omit: func(f *model.Field) bool { return s.advice[f].Alone || s.advice[f].Skip != "" },
	}
}

// minimalConfig is the smallest configuration that the server takes.
func (s *suite) minimalConfig(m synth.Maker) synth.Config {
	config := m.Minimal()
	for f := range model.Walk(s.Resource.Fields) {
		if s.advice[f].Always {
			config, _ = m.With(config, f) // a field that cannot be set is noted by its own test case
		}
	}
	return config
}

func (s *suite) hint(f *model.Field, n int, label string) any {
	values := s.advice[f].Values
	if f.WriteOnly && len(values) == 0 {
		values = s.advice[plainOf(s.Resource, f)].Values
	}
	if len(values) > 0 {
		v, _ := scalarOf(f, values[n%len(values)]) // checked when loading
		return v
	}
	if path := s.described.Paths[f.Name]; path != "" && f.Parent == nil {
		return strings.ReplaceAll(path, "*", label)
	}
	schema, kind := s.described.Schemas[f], cmp.Or(f.Elem, f.Kind)
	if holdsJSON(s.Resource, f) {
		return jsonText(s.described.Whole[f], n)
	}
	if schema != nil && f.Kind == mapping.Map {
		schema, kind = schema.Values, mapping.String
	}
	if schema == nil || kind != mapping.String || len(f.Enum) > 0 {
		return nil
	}
	values = slices.DeleteFunc(slices.Clone(schema.Enum), func(v string) bool {
		return strings.Contains(v, "UNSPECIFIED") || strings.Contains(v, "UNKNOWN") || !synth.Accepts(s.Resource, f, v)
	})
	if text := formatted(schema, n, f, label); text != "" && synth.Accepts(s.Resource, f, text) {
		return text
	} else if len(values) > 0 {
		return values[n%len(values)]
	}
	return nil
}

func formatted(schema *discovery.Schema, n int, f *model.Field, label string) string {
	// A map's entries are text in Terraform, whatever they are in the API.
	if schema.Type == discovery.Integer || schema.Type == discovery.Number {
		return fmt.Sprint(3 + n)
	}
	switch schema.Format {
	case "int64", "uint64":
		return fmt.Sprint(3 + n)
	case "duration":
		return fmt.Sprintf("%ds", 600*(n+1))
	case "date-time":
		return fmt.Sprintf("20%d-01-02T15:04:05Z", 40+n)
	case "byte":
		text := fmt.Sprint("value-", n+1)
		if f.WriteOnly {
			text = label + "-" + text // a secret is searched for, so it must be the object's own
		}
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return ""
}

// withAdvice gives the fields of a configuration what they need beside them. A field's own value is
// left alone, as it is the one being tried.
func (s *suite) withAdvice(m synth.Maker, config synth.Config, own *model.Field) synth.Config {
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

// adviceRequires reports whether a field that a configuration sets must have another with it.
func (s *suite) adviceRequires(config synth.Config, other *model.Field) bool {
	for f, a := range s.advice {
		if _, needs := a.With[other.Path()]; needs && synth.Get(config, f) != nil {
			return true
		}
	}
	return false
}
