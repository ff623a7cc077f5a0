package builtin

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Each applies a conversion to a value, or to each item of a list. Nil stays nil.
func Each(v any, convert func(any) any) (any, error) {
	items, isList := v.([]any)
	switch {
	case v == nil:
		return nil, nil
	case !isList:
		return convert(v), nil
	}
	out := make([]any, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out, nil
}

// LastSegment keeps what follows the last slash.
func LastSegment(_ *mapping.Scope, v any) (any, error) {
	return Each(v, func(v any) any { return mapping.LastSegment(mapping.Text(v)) })
}

// AsText sends a number as a string, which is how JSON carries 64-bit integers.
func AsText(_ *mapping.Scope, v any) (any, error) {
	return Each(v, func(v any) any { return mapping.Text(v) })
}

// Negate sends or reads the opposite of a Boolean.
func Negate(_ *mapping.Scope, v any) (any, error) {
	return Each(v, func(v any) any { return v != true })
}

// TextToBool sends "TRUE" or "FALSE" as a Boolean.
func TextToBool(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	return strings.EqualFold(mapping.Text(v), "true"), nil
}

// BoolToText reads a Boolean as "TRUE" or "FALSE".
func BoolToText(_ *mapping.Scope, v any) (any, error) {
	return Each(v, func(v any) any { return strings.ToUpper(mapping.Text(v)) })
}

// MapToItems sends a map as a list of objects with key and value.
func MapToItems(_ *mapping.Scope, v any) (any, error) {
	entries, items := mapping.AsObject(v), []any{}
	for _, k := range slices.Sorted(maps.Keys(entries)) {
		items = append(items, mapping.Object{"key": k, "value": entries[k]})
	}
	return items, nil
}

// ItemsToMap reads a list of objects with key and value as a map.
func ItemsToMap(_ *mapping.Scope, v any) (any, error) {
	entries := mapping.Object{}
	for _, item := range mapping.Items(v) {
		entries[mapping.Text(mapping.Dig(item, "key"))] = mapping.Text(mapping.Dig(item, "value"))
	}
	return entries, nil
}

// Wrap sends each value as an object with one key.
func Wrap(key string) mapping.ConvertHook {
	return func(_ *mapping.Scope, v any) (any, error) {
		return Each(v, func(v any) any { return mapping.Object{key: v} })
	}
}

// Unwrap reads one key of each object.
func Unwrap(key string) mapping.ConvertHook {
	return func(_ *mapping.Scope, v any) (any, error) {
		return Each(v, func(v any) any { return mapping.Dig(v, key) })
	}
}

// IDFromName reads the last segment of the resource's name, in place of the field's own value.
func IDFromName(s *mapping.Scope, _ any) (any, error) {
	name := s.Root().Attrs["name"]
	if f := s.Resource.Fields.Named("name"); f != nil && f.ReadPath() != "" && mapping.Dig(s.Response, f.ReadPath()) != nil {
		name = mapping.Dig(s.Response, f.ReadPath())
	}
	return mapping.LastSegment(mapping.Text(name)), nil
}

// DefaultIfEmpty reads a missing or empty value as the field's default.
func DefaultIfEmpty(s *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return s.Field.Default, nil
	}
	return v, nil
}

// ResourceID sends the resource's id, in place of the field's own value.
func ResourceID(s *mapping.Scope, _ any) (any, error) { return s.Render(s.Resource.ID), nil }
