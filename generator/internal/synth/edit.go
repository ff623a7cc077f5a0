package synth

import (
	"reflect"
	"slices"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// With returns the configuration with the field set, and without whatever excludes it. It reports
// false if no valid configuration was found.
func (m Maker) With(config Config, f *model.Field) (Config, bool) {
	config = Clone(config)
	m.set(config, f)
	valid := m.settle(config, f, nil)
	return config, valid && Get(config, f) != nil
}

// WithNth is With for the field's nth value, whatever the configuration has there.
func (m Maker) WithNth(config Config, f *model.Field, n int) (Config, bool) {
	config, ok := m.With(config, f)
	if ok {
		holder(config, f)[f.Name] = m.value(f, n, pickNone)
	}
	return config, ok && m.settle(config, f, nil)
}

// WithValue is With for a chosen value, or for the one item of a list.
func (m Maker) WithValue(config Config, f *model.Field, v any) Config {
	config, ok := m.With(config, f)
	if !ok {
		return config
	}
	if f.Kind == mapping.List {
		v = []any{v}
	}
	holder(config, f)[f.Name] = v
	return config
}

// Without returns the configuration with the field left out. If one of a group of fields is needed,
// another takes its place. The block around the field stays. It reports false if that is not possible.
func (m Maker) Without(config Config, f *model.Field) (Config, bool) {
	config = Clone(config)
	if m.needed(f) || Get(config, f) == nil {
		return config, false
	}
	remove(config, f)
	if !m.settle(config, f.Parent, f) || Get(config, f) != nil {
		return config, false
	}
	for block := f.Parent; block != nil; block = block.Parent {
		// An item of a list that has nothing left in it would not be sent.
		mayBeBlank := block.Kind == mapping.Block || block.KeepEmpty
		if !mayBeBlank && blank(mapping.First(Get(config, block))) {
			return config, false
		}
	}
	return config, true
}

// blank reports whether a block has no value in it at any depth.
func blank(attrs Config) bool {
	empty := true
	mapping.Leaves(attrs, func(any) { empty = false })
	return empty
}

// Changed returns the configuration with another value in a field that it sets: a list gains an
// item if it has room, and a map gains an entry while another changes. It reports false for a single
// block, and for a field with only one valid value.
func (m Maker) Changed(config Config, f *model.Field) (Config, bool) {
	config = Clone(config)
	old := Get(config, f)
	if old == nil || f.Kind == mapping.Block {
		return config, false
	}
	for n := 1; n <= tries; n++ {
		next := m.value(f, n, pickNone)
		if items := mapping.Items(old); items != nil {
			next = withItem(f, items, mapping.Items(next)[0])
		}
		if !reflect.DeepEqual(next, old) {
			holder(config, f)[f.Name] = next
			return config, m.settle(config, f, nil)
		}
	}
	return config, false
}

// withItem adds an item to a list. In a full list of scalars, it takes the place of the first. A list that
// has such an item already, or is a full list of blocks, is returned as it is.
func withItem(f *model.Field, items []any, item any) []any {
	hasRoom := f.MaxItems == 0 || len(items) < f.MaxItems
	switch {
	case slices.ContainsFunc(items, func(have any) bool { return sameItem(f, have, item) }):
		return items
	case hasRoom:
		return append(slices.Clone(items), item)
	case f.Kind == mapping.List:
		return append([]any{item}, items[1:]...)
	}
	return items
}

// sameItem compares two items of a list by their keys, or as a whole if the list has no keys.
func sameItem(f *model.Field, a, b any) bool {
	if len(f.KeyedBy) == 0 {
		return reflect.DeepEqual(a, b)
	}
	for _, key := range f.KeyedBy {
		if !reflect.DeepEqual(mapping.Dig(a, key), mapping.Dig(b, key)) {
			return false
		}
	}
	return true
}

// set gives a value to the field and the blocks around it, where they have none.
func (m Maker) set(config Config, f *model.Field) {
	if f.Parent != nil {
		m.set(config, f.Parent)
	}
	if Get(config, f) == nil {
		holder(config, f)[f.Name] = m.value(f, 0, pickNone)
	}
}
