package verify

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// difference is a field that has two values. A block differs if it has another number of items.
type difference struct {
	field         *model.Field
	before, after any
}

// differences compares two configurations, or two states, item by item.
func differences(fields []*model.Field, before, after mapping.Object) (list []difference) {
	for _, f := range fields {
		d := difference{f, before[f.Name], after[f.Name]}
		if reflect.DeepEqual(d.before, d.after) {
			continue
		}
		if !f.Kind.Nested() {
			list = append(list, d)
			continue
		}
		oldItems, newItems := mapping.Items(d.before), mapping.Items(d.after)
		if len(oldItems) != len(newItems) {
			list = append(list, d)
		}
		for i := range max(len(oldItems), len(newItems)) {
			list = append(list, differences(f.Children, itemAt(oldItems, i), itemAt(newItems, i))...)
		}
	}
	return list
}

// itemAt returns the attributes of a list's item, or nil if the list is shorter than that.
func itemAt(items []any, i int) mapping.Object {
	if i >= len(items) {
		return nil
	}
	return mapping.AsObject(items[i])
}

// inPlace reports whether the definition promises to go from one configuration to another without
// replacing the object.
func inPlace(r *model.Resource, before, after synth.Config) bool {
	return !slices.ContainsFunc(differences(r.Fields, before, after), func(d difference) bool {
		return d.mayReplace(r, before)
	})
}

// mayReplace reports whether the definition allows this change to a configuration to replace the object.
func (d difference) mayReplace(r *model.Resource, before synth.Config) bool {
	f := d.field
	switch {
	case f.Replaces():
		return true
	case mapping.IsEmpty(d.after) && f.CannotClear():
		return true
	case selfOrParent(f.Parent, func(list *model.Field) bool { return editingItemReplaces(list, before) }):
		return true
	case f.Labels != nil:
		// Labels are sent as part of the effective map beside them, so that map decides.
		blockPath := strings.TrimSuffix(f.Path(), f.Name)
		return model.At(r.Fields, blockPath+f.Labels.Effective).Replaces()
	case !f.Kind.Nested():
		return false
	}
	// A block that comes or goes takes along the defaults inside it. One that goes also takes what the
	// server has chosen.
	losesItem := len(mapping.Items(d.after)) < len(mapping.Items(d.before))
	return slices.ContainsFunc(f.Children, func(child *model.Field) bool {
		changes := !mapping.IsEmpty(child.Default) || child.Computed && losesItem
		return changes && child.Replaces()
	})
}

// editingItemReplaces reports whether any edit to a list's item forces replacement. An item with neither
// an order nor keys to know it by is removed and another is added, and so are its immutable fields.
func editingItemReplaces(list *model.Field, config synth.Config) bool {
	if list.Kind == mapping.Block || !list.Orderless() || len(list.KeyedBy) > 0 {
		return false
	}
	return list.Replaces() || slices.ContainsFunc(list.Children, func(f *model.Field) bool {
		hasValue := synth.Get(config, f) != nil || !mapping.IsEmpty(f.Default)
		return hasValue && f.Replaces()
	})
}

// mayPlanNothing reports whether the definition allows this change to a configuration to give an empty
// plan. That is so only for a field that is added or removed, or a block with another number of items.
func (d difference) mayPlanNothing(r *model.Resource) bool {
	f := d.field
	if d.before != nil && d.after != nil && !f.Kind.Nested() {
		return false
	}
	value := d.before
	if value == nil {
		value = d.after
	}
	isDefault := mapping.IsEmpty(value) || reflect.DeepEqual(value, f.Default) || reflect.DeepEqual(value, f.ServerDefault)
	// Such a block counts only through the fields in it, which have differences of their own.
	onlyGroups := f.Kind == mapping.Block && !f.KeepEmpty
	hookCompares := selfOrParent(f, func(at *model.Field) bool { return r.HookIn(&at.Equal) != nil })
	return isDefault || onlyGroups || hookCompares || f.Computed || selfOrParent(f, keepsServerValue)
}
