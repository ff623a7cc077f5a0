package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// A path here is dotted, and goes into the first item of a list, as mapping.Dig does.

// sendPath is a field's place in a create's body.
func sendPath(f *model.Field) string { return inParent(f, f.API, sendPath) }

// readPath is a field's place in the object that a read shows.
func readPath(f *model.Field) string { return inParent(f, live.ReadPath(f), readPath) }

// valueIn returns what an object shows for a field. A list that is read from a key of each item gives them all.
func valueIn(object mapping.Object, f *model.Field) any {
	path := readPath(f)
	i := strings.LastIndexByte(path, '.')
	if f.Kind != mapping.List || !strings.Contains(f.ReadFrom, ".") || mapping.Items(mapping.Dig(object, path[:i])) == nil {
		return mapping.Dig(object, path)
	}
	values := []any{}
	for _, item := range mapping.Items(mapping.Dig(object, path[:i])) {
		values = append(values, mapping.Dig(item, path[i+1:]))
	}
	return values
}

func inParent(f *model.Field, own string, pathOf func(*model.Field) string) string {
	if own == mapping.Inline {
		own = ""
	}
	if f.Parent == nil {
		return own
	}
	return strings.Trim(pathOf(f.Parent)+"."+own, ".")
}

// holderOf returns the object that has a path's last key, or nil.
func holderOf(body mapping.Object, path string) (holder mapping.Object, key string) {
	i := strings.LastIndexByte(path, '.')
	if i < 0 {
		return body, path
	}
	around := mapping.Dig(body, path[:i])
	if mapping.Items(around) != nil {
		return mapping.First(around), path[i+1:]
	}
	return mapping.AsObject(around), path[i+1:]
}

func setAt(body mapping.Object, path string, v any) {
	if holder, key := holderOf(body, path); holder != nil {
		holder[key] = v
	} else {
		mapping.Put(body, path, v)
	}
}

func deleteAt(body mapping.Object, path string) {
	holder, key := holderOf(body, path)
	delete(holder, key)
}

// same compares JSON. A number equals its text, and one empty value equals another.
func same(a, b any) bool { return holds(a, b) && holds(b, a) }

// holds reports whether a value has all that was sent. Its objects may have more keys.
func holds(got, sent any) bool {
	switch sent := sent.(type) {
	case mapping.Object:
		for key, v := range sent {
			if !holds(mapping.AsObject(got)[key], v) {
				return false
			}
		}
		return got == nil || mapping.AsObject(got) != nil || isBlank(got)
	case []any:
		return slices.EqualFunc(mapping.Items(got), sent, holds) && (mapping.Items(got) != nil || isBlank(got))
	}
	if isBlank(sent) {
		return isBlank(got)
	}
	number, errSent := mapping.Scalar(mapping.Float, sent)
	other, errGot := mapping.Scalar(mapping.Float, got)
	return mapping.Text(got) == mapping.Text(sent) || errSent == nil && errGot == nil && number == other && !isText(sent)
}

// isBlank reports whether a value is empty, or holds nothing but empty values.
func isBlank(v any) bool {
	if object := mapping.AsObject(v); object != nil {
		return !slices.ContainsFunc(slices.Collect(maps.Values(object)), func(inner any) bool { return !isBlank(inner) })
	}
	number, err := mapping.Scalar(mapping.Float, v)
	return mapping.IsEmpty(v) || !isText(v) && err == nil && number == 0.0
}

func isText(v any) bool {
	_, is := v.(string)
	return is
}

// emptyLike returns the empty value of a JSON value's type.
func emptyLike(v any) any {
	switch v.(type) {
	case string:
		return ""
	case bool:
		return false
	case []any:
		return []any{}
	case mapping.Object:
		return mapping.Object{}
	}
	return 0
}

// pathsTo finds a value in an object, outside its lists. The outer places come first.
func pathsTo(object mapping.Object, value any) []string {
	var here, deeper []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if same(object[key], value) {
			here = append(here, key)
		}
		for _, inner := range pathsTo(mapping.AsObject(object[key]), value) {
			deeper = append(deeper, key+"."+inner)
		}
	}
	return append(here, deeper...)
}

// show writes a value for a finding.
func show(v any) string {
	const longest = 100
	text := []rune(live.JSON(v))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}

// showOf is show for a value that the server has put in a field, which may be a secret.
func showOf(f *model.Field, v any) string {
	if f.Sensitive && !isBlank(v) {
		return "a secret"
	}
	return show(v)
}
