package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file checks a response before it is believed. Taken for an object with no fields, a wrong one
// would plan a replacement; taken for a parent with no items, it would drop or overwrite them.

var errOtherObject = errors.New("the response is about another object")

// cannotBe describes a response that cannot be what was asked for. It shows keys only, as values may be secret.
func cannotBe(what string, response mapping.Object) error {
	if len(response) == 0 {
		return fmt.Errorf("the response cannot be %s: it is empty", what)
	}
	return fmt.Errorf("the response cannot be %s: it has only the keys %s", what, strings.Join(slices.Sorted(maps.Keys(response)), ", "))
}

// checkObject accepts a decoded response that names the object, or else has the object's shape.
func (r *Run) checkObject(object mapping.Object) error {
	named, err := r.namedIn(object)
	if named || err != nil {
		return err
	}
	// A lasting field is text that the object is known to have, and that no change on the server takes away.
	var readable, present, lasting, lastingPresent int
	for _, f := range r.Resource.Mapping.Fields {
		if f.ReadPath() == "" {
			continue
		}
		has := f.In(object)
		readable++
		if has {
			present++
		}
		alwaysThere := f.Required || f.Output || f.IsFixed()
		if alwaysThere && f.Kind == mapping.String && !mapping.IsEmpty(r.Attrs[f.Name]) {
			lasting++
			if has {
				lastingPresent++
			}
		}
	}
	// A singleton that has nothing set may have no key at all, or only say whose it is.
	blankSingleton := r.Resource.OwnName() == nil && r.onlyRepeatsAddress(object)
	hasNoField := readable > 0 && present == 0 && !blankSingleton
	lacksMostLasting := 2*lastingPresent < lasting
	if hasNoField || lacksMostLasting {
		return cannotBe("the object", object)
	}
	return nil
}

// onlyRepeatsAddress reports whether each key of an object is a placeholder of its address, with that value.
func (r *Run) onlyRepeatsAddress(object mapping.Object) bool {
	for key, v := range object {
		repeats := func(name string) bool {
			return plainName(name) == plainName(key) && mapping.Text(v) == mapping.Text(r.Attrs[name])
		}
		if !slices.ContainsFunc(mapping.Placeholders(r.Resource.Read.Path), repeats) {
			return false
		}
	}
	return true
}

// namedIn reports whether a response holds the object's name. Another name in its place is an error.
func (r *Run) namedIn(object mapping.Object) (bool, error) {
	s, f := r.presentScope(), r.Resource.OwnName()
	if f == nil || f.ReadPath() == "" || f.Unset(s.Attrs[f.Name]) {
		return r.mentionsAddress(object), nil
	}
	read, err := readFields(s, object, f)
	if err != nil {
		return false, err
	}
	asked, got := mapping.Text(s.Attrs[f.Name]), mapping.Text(read[f.Name])
	switch {
	case got == "" || mapping.IsEmpty(read[f.Name]) && !f.In(object):
		return r.mentionsAddress(object), nil
	case plainName(asked) == plainName(got), s.Same(f, read[f.Name], s.Attrs[f.Name]):
		return true, nil
	case isNumberForName(f, asked, got), r.anyName:
		return true, nil
	}
	return false, fmt.Errorf("%w: its %s is %q, and not %q", errOtherObject, f.Name, got, asked)
}

// isNumberForName reports whether the server has given the number of an object that was asked for by name.
func isNumberForName(f *mapping.Field, asked, got string) bool {
	slashes := strings.Count(asked, "/")
	return mapping.IsNumber(mapping.LastSegment(got)) && !mapping.IsNumber(mapping.LastSegment(asked)) &&
		slashes == strings.Count(got, "/") && (f.Output || slashes > 0)
}

// mentionsAddress reports whether a top-level value, such as a name or a link, ends as the read's address does.
func (r *Run) mentionsAddress(object mapping.Object) bool {
	end := plainName(r.presentScope().Render(strings.TrimSuffix(pathPart(r.Resource.Read.Path), "/")))
	for key, v := range object {
		isProse := key == "message" || key == "error" || key == "detail"
		isScalar := mapping.AsObject(v) == nil && mapping.Items(v) == nil
		if isScalar && !isProse && end != "" && plainName(mapping.Text(v)) == end {
			return true
		}
	}
	return false
}

// plainName returns a name's last segment without the case and punctuation that servers respell.
func plainName(name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, mapping.LastSegment(name))
}

// checkParent accepts a response that can hold the resource's list. Many APIs leave an empty list
// out, so a response without it must be recognised by something else.
func (r *Run) checkParent(parent mapping.Object) error {
	nested := r.Resource.Nested
	if nested.Path == "" {
		return fmt.Errorf("%w. If the list is under one, name it in nested_query's keys", cannotBe("the list", parent))
	}
	switch list := mapping.Dig(parent, nested.Path).(type) {
	case []any, mapping.Object:
		return nil
	case nil:
	default:
		if nested.BareIDs {
			return nil
		}
		return fmt.Errorf("the response has a %T under %s, where a list belongs", list, nested.Path)
	}
	first, _, _ := strings.Cut(nested.Path, ".")
	_, hasKey := parent[first]
	marked := slices.ContainsFunc([]string{"kind", "etag", "selfLink", "nextPageToken"}, func(key string) bool { return parent[key] != nil })
	// A collection with no items may be {}. An object with a name of its own never is.
	emptyCollection := len(parent) == 0 && lastPlaceholder(pathPart(r.Resource.Read.Path)) == ""
	if hasKey || marked || emptyCollection || r.mentionsAddress(parent) {
		return nil
	}
	// Other lists beside it are a weaker sign, and not enough for a write that replaces the list.
	for key, v := range parent {
		if len(mapping.Items(v)) > 0 && key != "errors" && !nested.Patch {
			return nil
		}
	}
	return cannotBe("the parent that holds "+nested.Path, parent)
}

// readFields reads some top-level fields from an object, even those that a read passes over.
func readFields(s *mapping.Scope, object mapping.Object, fields ...*mapping.Field) (mapping.Object, error) {
	some := *s
	some.Fields = nil
	for _, f := range fields {
		readable := *f
		readable.NoRead, readable.CreateOnly = false, false
		some.Fields = append(some.Fields, &readable)
	}
	return some.Flatten(object)
}
