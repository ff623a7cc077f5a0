package generic

import (
	"slices"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// shortened reports whether the API gives a path, of which the field takes the last segment.
func shortened(r *model.Resource, f *model.Field) bool {
	hook := r.HookIn(&f.Flatten)
	return hook != nil && hook.Builtin == "LastSegment"
}

// HoldsJSON reports whether a field's text stands for any JSON of the API's.
func HoldsJSON(r *model.Resource, f *model.Field) bool {
	hook := r.HookIn(&f.Flatten)
	return hook != nil && hook.Builtin == "JSONText"
}

// blocksOf returns the objects that a nested field stands for, within the object around it.
func blocksOf(f *model.Field, around fake.Object) (blocks []fake.Object) {
	v := fake.At(around, f.API)
	if f.Kind != mapping.NamedBlocks {
		return slices.DeleteFunc(objectsIn(v), func(object fake.Object) bool { return !selects(f, object) })
	}
	for _, entry := range fake.AsObject(v) {
		blocks = append(blocks, objectsIn(entry)...)
	}
	return blocks
}

func selects(f *model.Field, object fake.Object) bool {
	for k, want := range f.Select {
		if fake.AsText(object[k]) != fake.AsText(want) && (object[k] != nil || !isZero(want)) {
			return false
		}
	}
	return true
}

// visit calls a function for each field that has a place in an object, before those inside it.
func visit(fields []*model.Field, object fake.Object, call func(f *model.Field, around fake.Object)) {
	for _, f := range fields {
		if f.API == "" {
			continue
		}
		call(f, object)
		if f.Kind.Nested() {
			for _, block := range blocksOf(f, object) {
				visit(f.Children, block, call)
			}
		}
	}
}
