package generic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// shortened reports whether the API gives a path, of which the field takes the last segment.
func shortened(r *model.Resource, f *model.Field) bool {
	hook := r.HookIn(&f.Flatten)
	return hook != nil && hook.Builtin == "LastSegment"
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

// complete fills in what the server chooses: outputs, and single values that default from the API.
func (x *exchange) complete(r *model.Resource, object fake.Object) {
	if ready := r.Table.Ready; ready != nil {
		fake.Set(object, ready.Path, ready.Done[0])
	}
	for _, call := range r.Table.Calls {
		if call.Fingerprint != "" && fake.At(object, call.FingerprintFrom) == nil {
			fake.Set(object, call.FingerprintFrom, x.fingerprint())
		}
	}
	visit(r.Fields, object, func(f *model.Field, around fake.Object) {
		// A Boolean that is left out is false.
		chosen := !f.Settable() || f.Computed && f.ServerDefault == nil && f.Kind < mapping.Bool
		// A hook may expect any shape.
		hook := r.HookIn(&f.Flatten)
		plain := hook == nil || hook.Builtin == "LinkV1" || shortened(r, f)
		holder, _, flattened := strings.Cut(f.API, ".")
		if chosen && plain && fake.At(around, f.API) == nil && (!flattened || around[holder] != nil || f.NoWrite) && f.Select == nil {
			fake.Set(around, f.API, x.invent(f, f.Kind))
		}
	})
}

func (x *exchange) fingerprint() string { return fmt.Sprintf("%012d", x.next()) }

// invent returns a value of the field's type. Collections that the server may leave empty are nil.
func (x *exchange) invent(f *model.Field, kind mapping.Kind) any {
	switch kind {
	case mapping.Int, mapping.Float:
		return 7
	case mapping.Bool:
		return true
	case mapping.Block:
		return fake.Object{}
	case mapping.Blocks:
		return []any{fake.Object{}}
	case mapping.List:
		if item := x.invent(f, f.Elem); item != nil {
			return []any{item}
		}
	case mapping.String:
		if len(f.Enum) > 0 {
			return contract.LiveValue(f.Enum)
		}
		if f.Def != nil && f.Def.Type == "Time" || strings.HasSuffix(f.Name, "_time") {
			return "2024-01-02T15:04:05Z"
		}
		return "server-" + strings.ReplaceAll(f.Name, "_", "-")
	}
	return nil
}

// present returns an object as a response shows it.
func (x *exchange) present(r *model.Resource, stored fake.Object) fake.Object {
	object := fake.Clone(stored)
	visit(r.Fields, object, func(f *model.Field, around fake.Object) {
		// Google's APIs leave out zeros, except in fields that tell a zero from nothing.
		_, isFlag := fake.At(around, f.API).(bool)
		// A text field that holds a Boolean is free JSON, in which false is a value.
		keepsZero := f.Nullable || f.ServerDefault != nil || isFlag && f.Kind == mapping.String && len(f.Enum) == 0
		if x.product.Def.Provider == api.DefaultProvider && !keepsZero && isZero(fake.At(around, f.API)) {
			fake.Set(around, f.API, nil)
		}
		if v := fake.At(around, f.API); f.ReadFrom != "" && v != nil {
			fake.Set(around, f.ReadFrom, v)
		}
	})
	for _, quirk := range x.quirks[r.Name] {
		quirk.apply(object)
	}
	return object
}
