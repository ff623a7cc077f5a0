// Package synth makes valid configurations for a resource from its model alone.
//
// A configuration is a mapping.Object of plain values, in which a block is a list of one Object.
// A field inside a list of blocks is looked for, and changed, in the first item.
//
// Each field has a fixed sequence of values, and "the nth value" is a place in it. Value 0 is the one
// that a configuration starts with, and later ones serve as changes and as further items of a list.
package synth

import (
	"math/rand/v2"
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
func (m Maker) Minimal() Config { return m.build(pickNone) }

// Full sets every field that it can. Of fields that exclude each other, it takes the first. It
// leaves out those that Ordinary rejects.
func (m Maker) Full() Config {
	return m.build(func(f *model.Field) (int, bool) { return 0, m.wanted(f) })
}

// Random sets some of the fields that Full chooses among. The same seed gives the same configuration.
func (m Maker) Random(seed uint64) Config {
	random := rand.New(rand.NewPCG(seed, 0))
	return m.build(func(f *model.Field) (int, bool) {
		n := random.IntN(4)
		return n, m.wanted(f) && random.IntN(5) < 3
	})
}

// Ordinary reports whether a field describes the object, rather than where the provider puts it,
// whether it may be destroyed, or a value that is never stored.
func Ordinary(r *model.Resource, f *model.Field) bool {
	isWriteOnlyVersion := f.Def == nil && f.NoRead && f.NoWrite
	switch {
	case !f.Settable(), len(f.Settings) > 0:
		return false
	case f.PreventsDelete, isDeletionPolicy(r, f):
		return false
	case f.WriteOnly, isWriteOnlyVersion:
		return false
	}
	return true
}

func isDeletionPolicy(r *model.Resource, f *model.Field) bool {
	return f.Parent == nil && f.Name == r.Table.DeletionPolicy
}

// wanted reports whether Full and Random may set a field that no configuration needs.
func (m Maker) wanted(f *model.Field) bool {
	return Ordinary(m.Resource, f) && (m.Omit == nil || !m.Omit(f))
}

// picker says whether to set an optional field, and to which of its values.
type picker func(*model.Field) (n int, set bool)

func pickNone(*model.Field) (n int, set bool) { return 0, false }

func (m Maker) build(pick picker) Config {
	config := m.block(m.Resource.Fields, 0, pick)
	m.settle(config, nil, nil)
	return config
}

// block gives values to the fields of one block. The offset is added to each n, so that the items of a list differ.
func (m Maker) block(fields []*model.Field, offset int, pick picker) Config {
	attrs := Config{}
	for _, f := range fields {
		n, set := pick(f)
		if f.Output {
			continue
		}
		// The first two cases see to it that the object can be destroyed.
		switch {
		case f.PreventsDelete:
			attrs[f.Name] = false
		case isDeletionPolicy(m.Resource, f) && f.Default == "PREVENT":
			attrs[f.Name] = "DELETE"
		case set || m.needed(f):
			attrs[f.Name] = m.value(f, n+offset, pick)
		}
	}
	return attrs
}

// needed reports whether every configuration sets the field, given the block around it.
func (m Maker) needed(f *model.Field) bool {
	switch {
	case f.Required:
		return true
	case f.Default != nil:
		return false
	case f.Parent != nil:
		return slices.Contains(f.Parent.KeyedBy, f.Name)
	}
	// A part of the address is needed unless the server or the provider's settings give it.
	return Addresses(m.Resource, f) && !f.Output && len(f.Settings) == 0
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
	identifiesItem := r.Table.Nested != nil && slices.Contains(r.Table.Nested.Identity, f.Name)
	return identifiesItem || in(r.SelfLink) || in(r.Table.Create.Path)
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
