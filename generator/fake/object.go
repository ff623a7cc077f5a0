package fake

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"
)

// Object is a JSON object. Numbers in requests are json.Number.
type Object = map[string]any

// Decode reads a JSON object, and keeps its numbers as they are written.
func Decode(data []byte) (object Object, err error) {
	err = decode(data, &object)
	return object, err
}

func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// Clone copies an object through JSON, so its numbers become json.Number.
func Clone(object Object) (clone Object) {
	data, err := json.Marshal(object)
	if err == nil {
		clone, err = Decode(data)
	}
	if err != nil {
		panic("fake: an object is not JSON: " + err.Error())
	}
	return clone
}

// AsObject returns nil for any other kind of value.
func AsObject(v any) Object {
	object, _ := v.(Object)
	return object
}

// AsList returns nil for any other kind of value.
func AsList(v any) []any {
	items, _ := v.([]any)
	return items
}

// AsText prints a value. Nil is empty.
func AsText(v any) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(v)
}

// At follows a dotted path through objects, and returns nil if it leads nowhere. A dot alone is the
// value itself.
func At(v any, path string) any {
	if path == "." {
		return v
	}
	for step := range strings.SplitSeq(path, ".") {
		v = AsObject(v)[step]
	}
	return v
}

// Child returns the object at a path, or nil.
func Child(v any, path string) Object { return AsObject(At(v, path)) }

// Items returns the list at a path, or nil.
func Items(v any, path string) []any { return AsList(At(v, path)) }

// Children returns the objects in the list at a path.
func Children(v any, path string) (objects []Object) {
	for _, item := range Items(v, path) {
		if object := AsObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// Text prints the value at a path.
func Text(v any, path string) string { return AsText(At(v, path)) }

// Int reads the integer at a path, quoted or not. Anything else is 0.
func Int(v any, path string) int {
	n, _ := strconv.Atoi(Text(v, path))
	return n
}

// Set puts a value at a path, and makes the objects on the way. Nil removes what is there.
func Set(object Object, path string, v any) {
	step, rest, deeper := strings.Cut(path, ".")
	switch {
	case path == ".":
		maps.Copy(object, AsObject(v))
	case !deeper && v == nil:
		delete(object, step)
	case !deeper:
		object[step] = v
	case v != nil || Child(object, step) != nil:
		Set(Ensure(object, step), rest, v)
	}
}

// Ensure returns the object under a key, and adds it if there is none.
func Ensure(object Object, key string) Object {
	if AsObject(object[key]) == nil {
		object[key] = Object{}
	}
	return AsObject(object[key])
}

// Fill gives its default to each key that is absent or has empty text.
func Fill(object, defaults Object) {
	for key, v := range defaults {
		if object[key] == nil || object[key] == "" {
			object[key] = v
		}
	}
}

// Merge follows RFC 7386: objects merge, null removes, and what is left out stays. A nil object,
// such as one that has been deleted, stays nil.
func Merge(object, patch Object) {
	for key, v := range patch {
		switch {
		case v == nil || object == nil:
			delete(object, key)
		case AsObject(v) != nil && AsObject(object[key]) != nil:
			Merge(AsObject(object[key]), AsObject(v))
		default:
			object[key] = v
		}
	}
}

// LastSegment returns what follows the last slash.
func LastSegment(link string) string { return link[strings.LastIndexByte(link, '/')+1:] }
