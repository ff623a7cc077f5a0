package mapping

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Flatten converts a response to attributes. The scope holds the prior attributes, which supply
// what the API does not return and the order of lists whose order means nothing.
func (s *Scope) Flatten(response Object) (Object, error) {
	root := *s
	root.Response = response
	attrs, err := root.flattenBlock(response)
	if err != nil {
		return nil, err
	}
	for name, v := range s.Attrs {
		if _, mapped := attrs[name]; !mapped {
			attrs[name] = v
		}
	}
	return attrs, nil
}

func (s *Scope) flattenBlock(json Object) (Object, error) {
	json, err := s.readFlattened(json)
	if err != nil {
		return nil, err
	}
	attrs := make(Object, len(s.Fields))
	for _, f := range s.Fields {
		prior, path := s.Attrs[f.Name], f.ReadPath()
		switch {
		case f.WriteOnly, s.Fields.HasTwin(f) && (prior == nil || s.UsesTwin(f)):
			// The server may return a secret that was given as write-only. Only state can say that it was not.
			attrs[f.Name] = nil
		case path == "" || f.CreateOnly && (!IsEmpty(prior) || f.Kind < Map && prior != nil):
			attrs[f.Name] = unread(f, prior)
		default:
			v, err := s.flattenField(f, partOf(json, f), prior)
			if err != nil {
				return nil, err
			}
			attrs[f.Name] = v
		}
	}
	return attrs, nil
}

// HasTwin reports whether one of the fields can also be given as a write-only value.
func (fs Fields) HasTwin(f *Field) bool {
	if !f.Sensitive {
		return false
	}
	twin := fs.Named(f.Name + "_wo")
	return twin != nil && twin.WriteOnly
}

// UsesTwin reports whether a field's value was given through its write-only twin.
func (s *Scope) UsesTwin(f *Field) bool {
	return s.Fields.HasTwin(f) && !IsEmpty(s.Attrs[f.Name+"_wo_version"])
}

// In reports whether an API object has the field's key.
func (f *Field) In(object Object) bool {
	path := cmp.Or(f.ReadFrom, f.API)
	if path == Inline {
		return slices.ContainsFunc(f.Fields, func(child *Field) bool { return child.In(object) })
	}
	return path != "" && Dig(object, path) != nil
}

// partOf returns the JSON that a field is read from, or nil. An inline block is there if any of its fields is.
func partOf(json Object, f *Field) any {
	if f.ReadPath() != Inline {
		v := Dig(json, f.ReadPath())
		if _, isList := v.([]any); f.Kind == List && f.ReadFrom != "" && !isList {
			if values := Gather(json, f.ReadFrom); values != nil {
				return values
			}
		}
		return v
	}
	if slices.ContainsFunc(f.Fields, func(child *Field) bool { return !IsEmpty(partOf(json, child)) }) {
		return json
	}
	return nil
}

func unread(f *Field, prior any) any {
	switch {
	case prior != nil:
		return prior
	case f.API == "" && f.Default != nil && len(f.Settings) == 0:
		return f.Default
	case f.Kind.Nested() || f.Output:
		return Zero(f.Kind)
	}
	return nil
}

func (s *Scope) flattenField(f *Field, json, prior any) (v any, err error) {
	if f.Flatten != nil {
		if json, err = f.Flatten(s.For(f), json); err == nil && f.Kind.Nested() && json != nil {
			return json, nil
		}
	}
	switch {
	case err != nil:
	case f.Kind.Nested():
		return s.flattenBlocks(f, json, Items(prior))
	case json == nil:
		v = absent(f, prior)
	case f.Kind == List:
		v, err = s.flattenList(f, json, Items(prior))
	default:
		v, err = flattenLeaf(f.Kind, json)
	}
	if err != nil && f.Sensitive {
		return nil, fmt.Errorf("reading %s: the value does not have the field's type", s.Address(f.Name))
	} else if err != nil {
		return nil, fmt.Errorf("reading %s: %w", s.Address(f.Name), err)
	}
	// A plain optional attribute that was never set stays null, so that no plan shows a zero going away.
	isOptional := !f.Computed && !f.Output && !f.Required
	zeroIsUnset := !f.Nullable && f.Default == nil && f.ServerDefault == nil
	if prior == nil && IsEmpty(v) && isOptional && zeroIsUnset {
		return nil, nil
	}
	return v, nil
}

// absent gives the attribute for a key that the response lacks. Servers drop false and 0.
func absent(f *Field, prior any) any {
	switch {
	case f.ServerDefault != nil && (prior != nil || f.Computed || f.Default != nil):
		return f.ServerDefault
	case prior != nil && IsEmpty(prior):
		return prior
	case f.Nullable || f.ServerDefault != nil:
		return nil
	}
	return Zero(f.Kind)
}

func flattenLeaf(kind Kind, json any) (any, error) {
	if kind != Map {
		return Scalar(kind, json)
	}
	entries, ok := json.(Object)
	if !ok {
		return nil, fmt.Errorf("expected an object, got %s", shape(json))
	}
	out := make(Object, len(entries))
	for k, v := range entries {
		var err error
		if out[k], err = Scalar(String, v); err != nil {
			return nil, fmt.Errorf("key %q: %w", k, err)
		}
	}
	return out, nil
}

func (s *Scope) flattenList(f *Field, json any, prior []any) (any, error) {
	items, ok := json.([]any)
	if !ok {
		return nil, fmt.Errorf("expected a list, got %s", shape(json))
	}
	out := make([]any, len(items))
	for i, item := range items {
		var err error
		if out[i], err = flattenLeaf(f.Elem, item); err != nil {
			return nil, err
		}
	}
	return inOrder(out, pair(f, len(prior), len(out), func(j, i int) bool { return s.SameItem(f, out[i], prior[j]) })), nil
}

// inOrder puts items in the order of the prior items that they pair with, and new ones last.
func inOrder(items []any, pairs []int) []any {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	rank := func(i int) int {
		if pairs[i] < 0 {
			return math.MaxInt32
		}
		return pairs[i]
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank(a) - rank(b) })
	out := make([]any, len(items))
	for i, from := range order {
		out[i] = items[from]
	}
	return out
}
