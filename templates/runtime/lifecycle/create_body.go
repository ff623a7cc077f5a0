package lifecycle

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// createBody returns the object to create, without the values that nobody wrote and that the API has no use for.
func (r *Run) createBody() (mapping.Object, error) {
	s := r.Scope()
	body, err := s.CreateBody()
	for _, f := range s.Fields {
		if !f.Unset(r.Config[f.Name]) || f.Required || f.Nullable {
			continue
		}
		hasNoPresence := f.Default == "" || !f.Set && slices.Contains([]mapping.Kind{mapping.List, mapping.Blocks}, f.Kind)
		if f.AddressOnly || r.Resource.Product.ProtoJSON && hasNoPresence && mapping.IsEmpty(body[f.API]) {
			delete(body, f.API)
		}
	}
	return body, err
}
