package generic

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file makes up the values that a server chooses.

// complete fills in the values that quirks say are chosen, and then the definition's outputs and single
// values that default from the API. serial is the object's own number.
func (x *exchange) complete(r *model.Resource, object fake.Object, serial int) {
	if ready := r.Table.Ready; ready != nil {
		fake.Set(object, ready.Path, ready.Done[0])
	}
	for _, call := range r.Table.Calls {
		if call.Fingerprint != "" && fake.At(object, call.FingerprintFrom) == nil {
			fake.Set(object, call.FingerprintFrom, x.fingerprint())
		}
	}
	behaviour := x.behaviour(r).in(object)
	isGone := behaviour.marksGone(object)
	for _, path := range behaviour.Paths() {
		eachHolder(object, path, func(holder fake.Object, key string) {
			if holder[key] == nil && behaviour.Of(path).Joined().Chosen {
				fake.Set(holder, key, choose(r, fieldAt(r, path), serial))
			}
		})
	}
	visit(r.Fields, object, func(f *model.Field, around fake.Object) {
		if fake.At(around, f.API) != nil || !leftToServer(r, f, around) {
			return
		}
		switch said := behaviour.Of(JSONPath(f)).Joined(); {
		case said.Chosen:
			fake.Set(around, f.API, choose(r, f, serial))
		case said.Default == nil:
			fake.Set(around, f.API, invent(f, f.Kind))
		}
	})
	// No value that is made up may say that the object is gone.
	if !isGone && behaviour.marksGone(object) {
		fake.Set(object, behaviour.Whole().Gone.Field, nil)
	}
}

// leftToServer reports whether the definition expects the server to fill in a field.
func leftToServer(r *model.Resource, f *model.Field, around fake.Object) bool {
	// A Boolean that is left out is false.
	chosen := !f.Settable() || f.Computed && f.ServerDefault == nil && f.Kind < mapping.Bool
	// A hook may expect any shape.
	hook := r.HookIn(&f.Flatten)
	plain := hook == nil || hook.Builtin == "LinkV1" || shortened(r, f)
	holder, _, flattened := strings.Cut(f.API, ".")
	return chosen && plain && (!flattened || around[holder] != nil || f.NoWrite) && f.Select == nil
}

func (x *exchange) fingerprint() string { return fmt.Sprintf("%012d", x.next()) }

var someTime = time.Date(2024, time.January, 2, 15, 4, 5, 0, time.UTC)

func holdsTime(f *model.Field) bool {
	return f.Def != nil && f.Def.Type == "Time" || strings.HasSuffix(f.Name, "_time")
}

// invent returns a value of the field's type. Collections that the server may leave empty are nil.
func invent(f *model.Field, kind mapping.Kind) any {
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
		if item := invent(f, f.Elem); item != nil {
			return []any{item}
		}
	case mapping.String:
		if len(f.Enum) > 0 {
			return contract.LiveValue(f.Enum)
		}
		if holdsTime(f) {
			return someTime.Format(time.RFC3339)
		}
		return "server-" + strings.ReplaceAll(f.Name, "_", "-")
	}
	return nil
}

// choose returns a value that is not empty, and is an object's own as far as its type allows. It gives text
// if no field says what the type is.
func choose(r *model.Resource, f *model.Field, serial int) any {
	word := fmt.Sprint("chosen-", serial)
	if f == nil {
		return word
	}
	if f.Kind == mapping.Map || HoldsJSON(r, f) {
		return fake.Object{"chosen": word}
	}
	switch f.Kind {
	case mapping.List:
		return []any{chooseScalar(f, f.Elem, serial)}
	case mapping.Blocks:
		return []any{chooseBlock(r, f.Children, serial)}
	case mapping.NamedBlocks:
		return fake.Object{word: chooseBlock(r, f.Children[1:], serial)}
	case mapping.Block:
		return chooseBlock(r, f.Children, serial)
	}
	return chooseScalar(f, f.Kind, serial)
}

// chooseBlock gives a value to the first of a block's fields.
func chooseBlock(r *model.Resource, fields []*model.Field, serial int) fake.Object {
	block := fake.Object{}
	if i := slices.IndexFunc(fields, func(f *model.Field) bool { return f.API != "" }); i >= 0 {
		fake.Set(block, fields[i].API, choose(r, fields[i], serial))
	}
	return block
}

func chooseScalar(f *model.Field, kind mapping.Kind, serial int) any {
	word := fmt.Sprint("chosen-", serial)
	switch {
	case kind == mapping.Int || kind == mapping.Float:
		return firstID + serial
	case kind == mapping.Bool:
		return true
	case kind == mapping.Map:
		return fake.Object{"chosen": word}
	case len(f.Enum) > 0:
		start := serial % len(f.Enum)
		return contract.LiveValue(slices.Concat(f.Enum[start:], f.Enum[:start]))
	case holdsTime(f):
		return someTime.Add(time.Duration(serial) * time.Second).Format(time.RFC3339)
	}
	return word
}
