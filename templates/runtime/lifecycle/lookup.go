package lifecycle

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Lookup lists the attributes that a data source needs to find the object. Those that the provider
// or a default can supply are optional.
func (res *Resource) Lookup() (required, optional []string) {
	names := append(mapping.Placeholders(res.Product.BaseURL+res.Read.Path), res.ReadInputs()...)
	for _, f := range res.Mapping.Fields {
		switch {
		case !slices.Contains(names, f.Name):
		case len(f.Settings) > 0 || f.Default != nil || f.OptionalInLookup:
			optional = append(optional, f.Name)
		default:
			required = append(required, f.Name)
		}
	}
	return required, optional
}

// ReadForDataSource reads an object for a data source, with what the server has added.
func (r *Run) ReadForDataSource(ctx context.Context) error {
	required, optional := r.Resource.Lookup()
	r.Scope().FillParameters()
	given := mapping.Object{}
	for _, name := range slices.Concat(required, optional) {
		if r.Attrs[name] == nil {
			r.Attrs[name] = r.Resource.Mapping.Fields.Named(name).Default
		}
		given[name] = r.Attrs[name]
	}
	r.anyName = true
	object, err := r.Fetch(ctx)
	if rest.IsNotFound(err) {
		return fmt.Errorf("%s does not exist", r.Scope().Render(r.Resource.Read.Path))
	} else if err != nil {
		return err
	}
	if err := r.flatten(ctx, object); err != nil {
		return err
	}
	for name, v := range given {
		if v != nil {
			r.Attrs[name] = v
		}
	}
	r.setID()
	return nil
}
