package generic

import (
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
