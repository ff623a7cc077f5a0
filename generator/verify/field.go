package verify

import (
	"reflect"
	"slices"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file asks what a definition promises about one field.

// selfOrParent reports whether a test holds for a field, or for any block around it. The field may be nil.
func selfOrParent(f *model.Field, test func(*model.Field) bool) bool {
	for ; f != nil; f = f.Parent {
		if test(f) {
			return true
		}
	}
	return false
}

// withinAny reports whether a field is one of the outer fields, or lies inside one.
func withinAny(f *model.Field, outer []*model.Field) bool {
	return selfOrParent(f, func(at *model.Field) bool { return slices.Contains(outer, at) })
}

// keepsServerValue reports whether the server's value stays when a configuration leaves the field out.
func keepsServerValue(f *model.Field) bool {
	if f.Computed && !f.ClearOnRemoval {
		return true
	}
	return f.Kind.Nested() && f.ServerDefault != nil
}

// changeIsSent reports whether a change to the field is sure to make a request.
func changeIsSent(f *model.Field) bool {
	if f.Labels != nil {
		return true
	}
	inRequests := f.API != "" || len(f.Update) > 0
	hasCall := selfOrParent(f, func(at *model.Field) bool { return at.Call != "" || len(at.Update) > 0 })
	return inRequests && hasCall && !hasConditionalUpdate(f)
}

// hasConditionalUpdate reports whether other fields decide how, or whether, the field is updated.
func hasConditionalUpdate(f *model.Field) bool {
	for f.Parent != nil && len(f.Update) == 0 {
		f = f.Parent
	}
	return slices.ContainsFunc(f.Update, func(route mapping.Route) bool {
		return len(route.OnlyWith) > 0 || !reflect.DeepEqual(route.If, mapping.Condition{})
	})
}

// sentThroughHook reports whether a hook may rewrite the field's value before it is sent.
func sentThroughHook(r *model.Resource, f *model.Field) bool {
	encodes := r.HookIn(&r.Table.Mapping.Encoder, &r.Table.Mapping.UpdateEncoder) != nil
	return encodes || selfOrParent(f, func(at *model.Field) bool { return r.HookIn(&at.Expand) != nil })
}

// showsDrift reports whether a change to the field on the server must show in the next plan.
func showsDrift(r *model.Resource, f *model.Field) bool {
	serverOwned := selfOrParent(f, func(at *model.Field) bool { return len(at.ServerOwned) > 0 })
	return !serverOwned && !r.NeverReads(f)
}
