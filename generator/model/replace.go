package model

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Replaces reports whether a plan replaces the object for any change to the field's own value. For a
// block, that is adding or removing it. The schema's ForceNew, the docs and diff all say this.
func (f *Field) Replaces() bool {
	if f.WriteOnly {
		return false // a value that is not stored has no change
	}
	if f.IsFixed() || f.sentAs != nil && f.sentAs.Replaces() {
		return true
	}
	for at := f; at.Parent != nil; at = at.Parent {
		if at.Parent.swapsItemFor(at) && at.Parent.replacesOnSwap(f) {
			return true
		}
	}
	// What is never sent asks nothing of the blocks around it, and a route carries all that is below it.
	for at := f; at.Parent != nil && len(at.Update) == 0 && (at.API != "" || at.isKey()); at = at.Parent {
		if at.Parent.Frozen {
			return true
		}
	}
	return false
}

func (f *Field) isKey() bool { return slices.Contains(f.Parent.KeyedBy, f.Name) }

// swapsItemFor reports whether a change in one of a list's fields makes its item another item.
// Without an order, an item is known by its keys, or else by all that is in it.
func (f *Field) swapsItemFor(child *Field) bool {
	if f.Kind == mapping.Block || !f.Orderless() {
		return false
	}
	return len(f.KeyedBy) == 0 && f.Def.SetHashFunc == "" || child.isKey()
}

// replacesOnSwap reports whether the object is replaced whenever an item of the list goes and
// another comes. The item is known to have a value for a field inside it.
func (f *Field) replacesOnSwap(inside *Field) bool {
	// An immutable set fixes how many items there are. What is in them has rules of its own.
	list := *f
	if f.EditsItems() {
		row := *f.Field
		row.ForceNew, list.Field = false, &row
	}
	if list.Replaces() {
		return true
	}
	if slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return r.Send != mapping.Whole }) {
		return false // its items have calls of their own
	}
	for at := inside; at != f; at = at.Parent {
		if at.IsFixed() || at.Parent.alwaysHoldsFixed() {
			return true
		}
	}
	return false
}

// alwaysHoldsFixed reports whether every block of the field has a value that cannot change.
func (f *Field) alwaysHoldsFixed() bool {
	return slices.ContainsFunc(f.Children, func(child *Field) bool {
		alwaysSet := child.Required || !mapping.IsEmpty(child.Default)
		return alwaysSet && (child.IsFixed() || child.alwaysHoldsFixed())
	})
}
