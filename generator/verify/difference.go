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
		old, next := mapping.Items(d.before), mapping.Items(d.after)
		if !f.Kind.Nested() || len(old) != len(next) {
			list = append(list, d)
		}
		for i := 0; f.Kind.Nested() && i < max(len(old), len(next)); i++ {
			list = append(list, differences(f.Children, mapping.First(old[min(i, len(old)):]), mapping.First(next[min(i, len(next)):]))...)
		}
	}
	return list
}

// inPlace reports whether the definition promises to go from one configuration to another without
// replacing the object.
func inPlace(r *model.Resource, before, after synth.Config) bool {
	return !slices.ContainsFunc(differences(r.Fields, before, after), func(d difference) bool {
		if mapping.IsEmpty(d.after) && d.field.CannotClear() {
			return true
		}
		if selfOrParent(d.field.Parent, func(list *model.Field) bool { return swapReplaces(list, before) }) {
			return true
		}
		if labels := d.field.Labels; labels != nil {
			// The effective map is the one that is sent.
			effective := model.At(r.Fields, strings.TrimSuffix(d.field.Path(), d.field.Name)+labels.Effective)
			return d.field.Replaces() || effective.Replaces()
		}
		// A block that comes or goes takes the defaults inside it along.
		return d.field.Replaces() || d.field.Kind.Nested() && slices.ContainsFunc(d.field.Children, func(f *model.Field) bool {
			return f.Replaces() && (!mapping.IsEmpty(f.Default) || f.Computed && len(mapping.Items(d.after)) < len(mapping.Items(d.before)))
		})
	})
}

// swapReplaces reports whether any edit to a list's item forces replacement. With neither an order nor
// keys to know it by, the item goes and another comes, and so do its immutable fields.
func swapReplaces(list *model.Field, config synth.Config) bool {
	if list.Kind == mapping.Block || !list.Orderless() || len(list.KeyedBy) > 0 {
		return false
	}
	return list.Replaces() || slices.ContainsFunc(list.Children, func(f *model.Field) bool {
		return f.Replaces() && (synth.Get(config, f) != nil || !mapping.IsEmpty(f.Default))
	})
}

// selfOrParent reports whether a test holds for a field or a block around it.
func selfOrParent(f *model.Field, test func(*model.Field) bool) bool {
	return f != nil && (test(f) || selfOrParent(f.Parent, test))
}

// vanishes reports whether the definition allows a difference in the configuration to plan nothing.
func (d difference) vanishes(r *model.Resource) bool {
	f := d.field
	if d.before != nil && d.after != nil && !f.Kind.Nested() {
		return false
	}
	set := d.before
	if set == nil {
		set = d.after
	}
	compared := selfOrParent(f, func(at *model.Field) bool {
		return (at == f || at.Kind.Nested()) && r.HookIn(&at.Equal) != nil
	})
	kept := selfOrParent(f, func(at *model.Field) bool {
		return at.Computed && !at.ClearOnRemoval || at.ServerDefault != nil && at.Kind.Nested()
	})
	return compared || kept || f.Computed || mapping.IsEmpty(set) || f.Kind == mapping.Block && !f.KeepEmpty ||
		reflect.DeepEqual(set, f.Default) || reflect.DeepEqual(set, f.ServerDefault)
}

// sent reports whether a change to the field makes a request.
func sent(f *model.Field) bool {
	return f.Labels != nil || (f.API != "" || len(f.Update) > 0) && !conditional(f) &&
		selfOrParent(f, func(at *model.Field) bool { return at.Call != "" || len(at.Update) > 0 })
}

// conditional reports whether a field's update depends on other fields.
func conditional(f *model.Field) bool {
	for f.Parent != nil && len(f.Update) == 0 {
		f = f.Parent
	}
	return slices.ContainsFunc(f.Update, func(route mapping.Route) bool {
		return len(route.OnlyWith) > 0 || !reflect.DeepEqual(route.If, mapping.Condition{})
	})
}

// unread reports whether a refresh leaves the field as it is.
func unread(r *model.Resource, f *model.Field) bool {
	return r.Table.ExcludeRead || selfOrParent(f, func(at *model.Field) bool { return at.ReadPath() == "" || at.CreateOnly })
}

func showsDrift(r *model.Resource, f *model.Field) bool {
	return !unread(r, f) && !selfOrParent(f, func(at *model.Field) bool { return len(at.ServerOwned) > 0 })
}
