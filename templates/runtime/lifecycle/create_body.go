package lifecycle

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// createBody returns the object to create, without the values that nobody wrote and that the API has no use for.
func (r *Run) createBody() (mapping.Object, error) {
	s := r.Scope()
	if anyField(s.Fields, isAfterCreate) {
		s.Fields = withoutAfterCreate(s.Fields)
	}
	body, err := s.CreateBody()
	for _, f := range s.Fields {
		if !f.Unset(r.Config[f.Name]) || f.Required || f.Nullable {
			continue
		}
		// Protobuf cannot tell empty text or an empty list from none.
		isList := !f.Set && (f.Kind == mapping.List || f.Kind == mapping.Blocks)
		meansNothing := r.Resource.Product.ProtoJSON && (f.Default == "" || isList) && mapping.IsEmpty(body[f.API])
		if f.AddressOnly || meansNothing {
			delete(body, f.API)
		}
	}
	return body, err
}

// withoutAfterCreate returns a table that does not write the fields which only an update can set.
func withoutAfterCreate(fields mapping.Fields) mapping.Fields {
	table := slices.Clone(fields)
	for i, f := range fields {
		row := *f
		row.NoWrite, row.Fields = f.NoWrite || f.AfterCreate, withoutAfterCreate(f.Fields)
		table[i] = &row
	}
	return table
}
