package lifecycle

import (
	"context"
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Read refreshes the attributes. It clears the id if the API says that the object is gone. After an
// error the attributes are as they were.
func (r *Run) Read(ctx context.Context) error {
	if r.Resource.ExcludeRead {
		return nil
	}
	r.Scope().FillParameters()
	if !r.addressable() {
		r.forgetUnnamed()
		return nil
	}
	object, err := r.fetchConfirmed(ctx)
	if r.Private.Renaming != nil {
		object, err = r.followRename(ctx, object, err)
	}
	if rest.IsNotFound(err) {
		r.Attrs["id"] = nil
		return nil
	} else if err != nil {
		return err
	}
	return r.Absorb(ctx, object, r.Attrs)
}

// Absorb sets the attributes from an API object. prior is what the user is known to have written,
// or nil for an import.
func (r *Run) Absorb(ctx context.Context, object, prior mapping.Object) error {
	if err := r.flatten(ctx, object); err != nil {
		return err
	}
	s := r.Scope()
	s.HideServerValues(prior, r.Private)
	switch {
	case prior != nil && r.Prior != nil:
		s.NoteDrift(prior, r.Private)
	case prior != nil && r.KeepAdditions:
		s.NoteAdditions(prior, r.Private)
	}
	return s.NoteLive(object, r.Private)
}

func (r *Run) flatten(ctx context.Context, object mapping.Object) error {
	r.Response = object
	if err := r.runHook(ctx, r.Resource.Hooks.PostFetch); err != nil {
		return err
	}
	attrs, err := r.Scope().Flatten(object)
	if err != nil {
		return err
	}
	r.Scope().UnreadIgnored(attrs)
	r.keepAddress(attrs)
	r.keepFixed(attrs)
	r.keepUnreturned(attrs)
	before := r.Attrs
	r.Attrs, r.Response = attrs, object
	if err := r.runHook(ctx, r.Resource.Hooks.PostRead); err != nil {
		r.Attrs = before
		return err
	}
	return nil
}

// keepFixed restores the required values that cannot change, if a response lacks them. No object is
// without one, so its absence is not drift, and must not plan a replacement.
func (r *Run) keepFixed(read mapping.Object) {
	for _, f := range r.Resource.Mapping.Fields {
		fixed := f.Required && f.IsFixed() && f.Kind != mapping.Bool
		if fixed && !mapping.IsEmpty(r.Attrs[f.Name]) && mapping.IsEmpty(read[f.Name]) && !f.Nullable {
			read[f.Name] = r.Attrs[f.Name]
		}
	}
}

// readBack refreshes the attributes after a write.
func (r *Run) readBack(ctx context.Context) error {
	if r.Resource.ExcludeRead {
		r.keepAnswered()
		return nil
	}
	_, err := retryRead(ctx, func(ctx context.Context) (mapping.Object, error) {
		object, err := r.Fetch(ctx)
		if err != nil {
			return nil, err
		}
		return object, r.Absorb(ctx, object, r.Attrs)
	}, func(error) bool { return true })
	if err != nil {
		return fmt.Errorf("reading it back: %w", err)
	}
	return nil
}

// readAfterFailure refreshes the attributes after a failure, even if the deadline has passed.
func (r *Run) readAfterFailure(ctx context.Context) error {
	ctx, cancel := Aftermath(ctx)
	defer cancel()
	return r.Read(ctx)
}

// Import finds the object that an id names, and reads it whole.
func (r *Run) Import(ctx context.Context, id string) error {
	res := r.Resource
	r.Attrs = mapping.Object{"id": id}
	if res.Hooks.CustomImport != nil {
		if err := res.Hooks.CustomImport(ctx, r); err != nil {
			return err
		}
	} else {
		attrs, err := res.Mapping.ParseID(res.ImportFormats, id)
		if err != nil {
			return err
		}
		r.Attrs = attrs
	}
	return r.Adopt(ctx)
}

// Adopt reads an object that the attributes address and that state has never held.
func (r *Run) Adopt(ctx context.Context) error {
	r.Private.Imported = true
	r.Scope().FillParameters()
	r.setID()
	if err := r.runHook(ctx, r.Resource.Hooks.PostImport); err != nil || r.Resource.ExcludeRead {
		return err
	}
	object, err := r.Fetch(ctx)
	if rest.IsNotFound(err) {
		return fmt.Errorf("%s does not exist", r.address())
	} else if err != nil {
		return err
	}
	return r.Absorb(ctx, object, nil)
}
