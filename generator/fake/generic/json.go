package generic

import (
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// wrap puts a value under a path. With no path, the value must be an object.
func wrap(path string, v any) fake.Object {
	if path == "" {
		return fake.AsObject(v)
	}
	object := fake.Object{}
	fake.Set(object, path, v)
	return object
}

// unwrap returns a copy of the object under a path, or an empty one.
func unwrap(path string, body fake.Object) fake.Object {
	if path != "" {
		body = fake.Child(body, path)
	}
	if body == nil {
		return fake.Object{}
	}
	return fake.Clone(body)
}

// objectsIn returns the objects of a list, or the object itself.
func objectsIn(v any) (objects []fake.Object) {
	if object := fake.AsObject(v); object != nil {
		return []fake.Object{object}
	}
	for _, item := range fake.AsList(v) {
		objects = append(objects, objectsIn(item)...)
	}
	return objects
}

func isZero(v any) bool {
	items, isList := v.([]any)
	_, isText := v.(string)
	return v == nil || v == false || v == "" || isList && len(items) == 0 || !isText && !isList && fake.AsObject(v) == nil && fake.AsText(v) == "0"
}

// isEmpty is isZero, and also holds for an object with no keys.
func isEmpty(v any) bool {
	object, isObject := v.(fake.Object)
	return isZero(v) || isObject && len(object) == 0
}

// lookUp returns the value at a path, and tells a null from a key that is not there.
func lookUp(object fake.Object, path string) (v any, found bool) {
	step, rest, deeper := strings.Cut(path, ".")
	if deeper {
		return lookUp(fake.Child(object, step), rest)
	}
	v, found = object[step]
	return v, found
}

// put is fake.Set, but it keeps a null.
func put(object fake.Object, path string, v any) {
	step, rest, deeper := strings.Cut(path, ".")
	if deeper {
		put(fake.Ensure(object, step), rest, v)
	} else {
		object[step] = v
	}
}
