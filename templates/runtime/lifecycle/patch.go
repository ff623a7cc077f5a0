package lifecycle

import (
	"maps"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// markRemovals makes a request take away each value that the changed fields had and no longer have.
// members is what the fields hold now, and current the object as read, if the request starts from that.
func (r *Run) markRemovals(s *mapping.Scope, call *Call, changes []*plan.FieldChange, members, current mapping.Object) error {
	res := r.Resource
	masked := call.Mask || strings.Contains(call.Path, "updateMask=")
	// With no mask, a server keeps whatever a PATCH leaves out.
	patchesObject := res.Nested == nil || call.Clears && !res.Nested.Patch
	isMergePatch := call.Method == http.MethodPatch && !masked && patchesObject
	if isMergePatch || call.FromCurrent {
		old, err := oldBody(s, changes, res.Product.ProtoJSON && !call.FromCurrent)
		if err != nil {
			return err
		}
		dropMissing(current, members, old)
		if isMergePatch {
			nullMissing(members, old)
		}
	}
	if !call.Clears {
		return nil
	}
	for _, change := range changes {
		if err := putCleared(s, change.Field, change.Old, change.New, members); err != nil {
			return err
		}
	}
	return nil
}

// oldBody gives the JSON of the changed fields as they were.
func oldBody(s *mapping.Scope, changes []*plan.FieldChange, mapsAreSetWhole bool) (mapping.Object, error) {
	before := *s
	before.Attrs = maps.Clone(s.Attrs)
	var changed mapping.Fields
	for _, change := range changes {
		if !mapping.IsUnknown(change.New) && !change.Field.NotInUpdate {
			before.Attrs[change.Field.Name], changed = change.Old, append(changed, change.Field)
		}
	}
	old, err := before.Body(changed, mapping.ForCall)
	if err != nil {
		return nil, err
	}
	dropUnsent(changed, old)
	if mapsAreSetWhole {
		forgetEntries(changed, old)
	}
	return old, nil
}

// dropMissing removes from an object each key that old has and members lacks.
func dropMissing(object, members, old mapping.Object) {
	for key, v := range old {
		sent, has := members[key]
		if !has {
			delete(object, key)
		} else {
			dropMissing(mapping.AsObject(object[key]), mapping.AsObject(sent), mapping.AsObject(v))
		}
	}
}

// forgetEntries empties the maps in a body, so that none of their keys is found missing.
func forgetEntries(fields mapping.Fields, body mapping.Object) {
	for _, f := range fields {
		object := mapping.AsObject(mapping.Dig(body, f.API))
		if f.API == mapping.Inline {
			object = body
		}
		switch {
		case object == nil || f.API == "":
		case f.Kind == mapping.Block:
			forgetEntries(f.Fields, object)
		default:
			mapping.Put(body, f.API, mapping.Object{})
		}
	}
}

func nullMissing(patch, old mapping.Object) {
	for key, v := range old {
		sent, has := patch[key]
		if inner := mapping.AsObject(sent); inner != nil {
			nullMissing(inner, mapping.AsObject(v))
		} else if !has {
			patch[key] = nil
		}
	}
}
