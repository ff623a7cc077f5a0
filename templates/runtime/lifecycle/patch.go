package lifecycle

import (
	"maps"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// markRemovals puts a null in a merge patch for each value that the changed fields had and no longer
// have. With no mask, a server keeps whatever a PATCH leaves out.
func (res *Resource) markRemovals(s *mapping.Scope, fieldChanges []*plan.FieldChange, patch mapping.Object) error {
	before := *s
	before.Attrs = maps.Clone(s.Attrs)
	var changed mapping.Fields
	for _, change := range fieldChanges {
		if change.Pending && change.Field.Call != "" && !mapping.IsUnknown(change.New) {
			before.Attrs[change.Field.Name], changed = change.Old, append(changed, change.Field)
		}
	}
	old, err := before.Body(changed, mapping.ForCall)
	if err != nil {
		return err
	}
	if res.Product.ProtoJSON {
		forgetEntries(changed, old)
	}
	nullMissing(patch, old)
	return nil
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
