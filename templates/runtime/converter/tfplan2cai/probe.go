package tfplan2cai

import (
	"reflect"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// A hook finds a hole's value missing, and may put a default in its place: a public endpoint, say,
// where enable_private_endpoint is sensitive. So the data is made again with trial values in the
// holes, and only what comes out the same every time is kept. The real values are never tried.

const trialText = "trial-value"

// certain returns the part of the data that does not depend on the holes.
func (r *resource) certain(data mapping.Object, holes []hole, build func() (mapping.Object, error)) mapping.Object {
	// A hook may have copied an unknown value, or a part of a block that has one.
	if mapping.HasUnknown(data) {
		data = mapping.AsObject(withoutUnknown(data))
	}
	try := func(holes []hole) (built bool) {
		trials, rounds := make([][]any, len(holes)), 0
		for i, h := range holes {
			trials[i] = r.trials(h.field, h.path)
			rounds = max(rounds, len(trials[i]))
		}
		built = true
		for round := range rounds {
			for i, h := range holes {
				h.attrs[h.field.Name] = trials[i][round%len(trials[i])]
			}
			other, err := build()
			if built = built && err == nil; err == nil {
				data = common(data, other, "", &r.dependent)
			}
		}
		for _, h := range holes {
			h.attrs[h.field.Name] = mapping.Unknown
		}
		return built
	}
	if !try(holes) {
		// A hook has refused a trial value, which says nothing about the other holes.
		for i := range holes {
			try(holes[i : i+1])
		}
	}
	return data
}

// trials returns values for a field that differ in the ways that a hook is likely to look at.
func (r *resource) trials(f *mapping.Field, path string) []any {
	switch {
	case f.Kind.Nested():
		block := mapping.Object{}
		for _, child := range f.Fields {
			if !child.Output {
				block[child.Name] = r.trials(child, path+"."+child.Name)[0]
			}
		}
		return []any{[]any{block}}
	case f.Kind == mapping.List:
		return []any{r.scalarTrials(f.Elem, path)}
	}
	return r.scalarTrials(f.Kind, path)
}

func (r *resource) scalarTrials(kind mapping.Kind, path string) (values []any) {
	switch kind {
	case mapping.Bool:
		return []any{true, false}
	case mapping.Int:
		return []any{int64(1)}
	case mapping.Float:
		return []any{1.0}
	case mapping.Map:
		return []any{mapping.Object{trialText: trialText}}
	}
	for _, rule := range r.def.Rules {
		if rule.Path == path {
			for _, value := range rule.Values {
				values = append(values, value)
			}
		}
	}
	if values == nil {
		return []any{trialText}
	}
	return values
}

// common returns what an object shares with another, and adds the paths of the rest to lost.
func common(object, other mapping.Object, prefix string, lost *[]string) mapping.Object {
	kept := make(mapping.Object, len(object))
	for key, v := range object {
		if shared, some := commonValue(v, other[key], prefix+key, lost); some {
			kept[key] = shared
		}
	}
	return kept
}

// commonValue reports false if nothing is shared.
func commonValue(v, other any, path string, lost *[]string) (any, bool) {
	object, isObject := v.(mapping.Object)
	items, others := mapping.Items(v), mapping.Items(other)
	switch {
	case isObject && mapping.AsObject(other) != nil:
		kept := common(object, mapping.AsObject(other), path+".", lost)
		return kept, len(kept) > 0 || len(object) == 0
	case len(items) > 0 && len(others) > 0:
		kept := commonItems(items, others, path, lost)
		return kept, len(kept) > 0
	case reflect.DeepEqual(v, other):
		return v, true
	}
	*lost = append(*lost, path)
	return nil, false
}

// commonItems pairs items by their place, unless a trial value has added or removed some.
func commonItems(items, others []any, path string, lost *[]string) (kept []any) {
	for i, item := range items {
		var other any
		if len(items) == len(others) {
			other = others[i]
		} else if j := slices.IndexFunc(others, func(other any) bool { return within(item, other) }); j >= 0 {
			other = others[j]
		}
		if shared, some := commonValue(item, other, path, lost); some {
			kept = append(kept, shared)
		}
	}
	return kept
}

// within reports whether other has all that v has.
func within(v, other any) bool {
	var lost []string
	commonValue(v, other, "", &lost)
	return lost == nil
}

func withoutUnknown(v any) any {
	switch v := v.(type) {
	case mapping.Object:
		kept := mapping.Object{}
		for k, member := range v {
			if !mapping.IsUnknown(member) {
				kept[k] = withoutUnknown(member)
			}
		}
		return kept
	case []any:
		kept := []any{}
		for _, item := range v {
			if !mapping.IsUnknown(item) {
				kept = append(kept, withoutUnknown(item))
			}
		}
		return kept
	}
	return v
}
