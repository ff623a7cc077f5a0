// Package synth makes valid configurations for a resource from its model alone.
//
// A configuration is a mapping.Object of plain values, in which a block is a list of one Object.
// A field inside a list of blocks is looked for, and changed, in the first item.
package synth

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Config is a resource's attributes.
type Config = mapping.Object

// Maker makes configurations of one resource. Its methods never change their arguments.
type Maker struct {
	Resource *model.Resource
	// Label goes into the values that name the object, so that makers with different labels give
	// different objects. Default: my.
	Label string
	// Hint may give the nth value of a scalar, a list's items or a map's entries. Nil leaves it to the maker.
	Hint func(f *model.Field, n int) any
	// Omit may keep fields out of Full and Random, unless the configuration needs them.
	Omit func(f *model.Field) bool
}

// Minimal sets only what a create and a destroy need.
func (m Maker) Minimal() Config { return m.build(func(*model.Field) (int, bool) { return 0, false }) }

// Full sets every field that it can. Of fields that exclude each other, it takes the first. It
// leaves out those that Ordinary rejects.
func (m Maker) Full() Config {
	return m.build(func(f *model.Field) (int, bool) { return 0, m.wanted(f) })
}

// Random sets some of Full's fields and their rivals, to values that depend only on the seed.
func (m Maker) Random(seed uint64) Config {
	random := rand.New(rand.NewPCG(seed, 0))
	return m.build(func(f *model.Field) (int, bool) { return random.IntN(4), m.wanted(f) && random.IntN(5) < 3 })
}

// Ordinary reports whether a field describes the object, rather than where the provider puts it,
// whether it may be destroyed, or a value that is never stored.
func Ordinary(r *model.Resource, f *model.Field) bool {
	twin := f.Def == nil && f.NoRead && f.NoWrite
	return f.Settable() && !f.WriteOnly && !twin && !f.PreventsDelete && len(f.Settings) == 0 &&
		(f.Parent != nil || f.Name != r.Table.DeletionPolicy)
}

func (m Maker) wanted(f *model.Field) bool {
	return Ordinary(m.Resource, f) && (m.Omit == nil || !m.Omit(f))
}

// picker says whether to set an optional field, and to which of its values.
type picker func(*model.Field) (n int, set bool)

func (m Maker) build(pick picker) Config {
	config := m.block(m.Resource.Fields, 0, pick)
	m.settle(config, nil, nil)
	return config
}

func (m Maker) block(fields []*model.Field, offset int, pick picker) Config {
	attrs := Config{}
	for _, f := range fields {
		n, set := pick(f)
		switch {
		case f.Output:
		case f.PreventsDelete:
			attrs[f.Name] = false
		case f.Parent == nil && f.Name == m.Resource.Table.DeletionPolicy && f.Default == "PREVENT":
			attrs[f.Name] = "DELETE"
		case set || m.needed(f):
			attrs[f.Name] = m.value(f, n+offset, pick)
		}
	}
	return attrs
}

// needed reports whether every configuration sets the field, given the block around it.
func (m Maker) needed(f *model.Field) bool {
	return f.Required || f.Parent != nil && slices.Contains(f.Parent.KeyedBy, f.Name) && f.Default == nil ||
		Addresses(m.Resource, f) && !f.Output && f.Default == nil && len(f.Settings) == 0
}

// Addresses reports whether the field is part of the object's address.
func Addresses(r *model.Resource, f *model.Field) bool {
	if f.Parent != nil {
		return false
	}
	in := func(template string) bool {
		// Parsing is slow, and most names are nowhere in the text.
		return strings.Contains(template, f.Name) && slices.Contains(mapping.Placeholders(template), f.Name)
	}
	return in(r.SelfLink) || in(r.Table.Create.Path) || r.Table.Nested != nil && slices.Contains(r.Table.Nested.Identity, f.Name)
}

// With returns the configuration with the field set, and without whatever excludes it. It reports
// false if no valid configuration was found.
func (m Maker) With(config Config, f *model.Field) (Config, bool) {
	config = Clone(config)
	m.set(config, f)
	return config, m.settle(config, f, nil) && Get(config, f) != nil
}

// WithValue is With for a chosen value, or for the one item of a list.
func (m Maker) WithValue(config Config, f *model.Field, v any) Config {
	config, ok := m.With(config, f)
	if ok && f.Kind == mapping.List {
		holder(config, f)[f.Name] = []any{v}
	} else if ok {
		holder(config, f)[f.Name] = v
	}
	return config
}

// Without returns the configuration with the field left out, and a rival in its place if one of
// them is needed. The block around the field stays.
func (m Maker) Without(config Config, f *model.Field) (Config, bool) {
	config = Clone(config)
	if m.needed(f) || Get(config, f) == nil {
		return config, false
	}
	remove(config, f)
	ok := m.settle(config, f.Parent, f) && Get(config, f) == nil
	for at := f.Parent; at != nil; at = at.Parent {
		// A list's item with nothing in it stands for nothing.
		ok = ok && (at.Kind == mapping.Block || at.KeepEmpty || !blank(mapping.First(Get(config, at))))
	}
	return config, ok
}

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
	items := mapping.Items(old)
	for n := 1; n <= tries; n++ {
		next := m.value(f, n, nil)
		if items != nil {
			item := mapping.Items(next)[0]
			if slices.ContainsFunc(items, func(have any) bool { return sameItem(f, have, item) }) {
				continue
			}
			if f.MaxItems == 0 || len(items) < f.MaxItems {
				next = append(slices.Clone(items), item)
			} else if f.Kind == mapping.List {
				next = append([]any{item}, items[1:]...)
			} else {
				break
			}
		}
		if !reflect.DeepEqual(next, old) {
			holder(config, f)[f.Name] = next
			return config, m.settle(config, f, nil)
		}
	}
	return config, false
}

func sameItem(f *model.Field, a, b any) bool {
	return reflect.DeepEqual(a, b) || len(f.KeyedBy) > 0 && !slices.ContainsFunc(f.KeyedBy, func(key string) bool {
		return !reflect.DeepEqual(mapping.Dig(a, key), mapping.Dig(b, key))
	})
}

// Get returns a field's value in a configuration or state, or nil.
func Get(config Config, f *model.Field) any { return holder(config, f)[f.Name] }

// Clone copies a configuration.
func Clone(config Config) Config { return mapping.AsObject(mapping.Known(config)) }

// holder returns the attributes of the block that holds the field, or nil.
func holder(config Config, f *model.Field) Config {
	if f.Parent == nil {
		return config
	}
	return mapping.First(Get(config, f.Parent))
}

func remove(config Config, f *model.Field) { delete(holder(config, f), f.Name) }

// set gives a value to the field and the blocks around it, where they have none.
func (m Maker) set(config Config, f *model.Field) {
	if f.Parent != nil {
		m.set(config, f.Parent)
	}
	if Get(config, f) == nil {
		holder(config, f)[f.Name] = m.value(f, 0, nil)
	}
}
