package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file deals with an update that changes the object's address.

// renamed gives the prior and the planned values of the address fields that an update changes.
func (r *Run) renamed() (from, to mapping.Object) {
	from, to = mapping.Object{}, mapping.Object{}
	for _, f := range r.Resource.readAddressFields() {
		carried := f.HasCall() || r.Resource.Hooks.CustomUpdate != nil
		old, planned := r.Prior[f.Name], r.Attrs[f.Name]
		if carried && !f.Unset(old) && !f.Unset(planned) && mapping.Text(old) != mapping.Text(planned) {
			from[f.Name], to[f.Name] = old, planned
		}
	}
	return from, to
}

// presentScope returns the scope in which the address fields say where the object is now.
func (r *Run) presentScope() *mapping.Scope { return withValues(r.Scope(), r.oldAddress) }

// withValues returns a top-level scope with some attributes replaced.
func withValues(s *mapping.Scope, values mapping.Object) *mapping.Scope {
	if len(values) == 0 {
		return s
	}
	changed := *s.Root()
	changed.Attrs, changed.Extra = maps.Clone(changed.Attrs), s.Extra
	maps.Copy(changed.Attrs, values)
	return &changed
}

// formerURL fills a template while a rename has yet to be sent. The path is the object's present
// address. The query carries the new name, unless the API addresses the object there.
func (r *Run) formerURL(s *mapping.Scope, template string) (string, error) {
	path, query, hasQuery := strings.Cut(template, "?")
	url, err := withValues(s, r.oldAddress).URL(path)
	if err != nil || !hasQuery {
		return url, err
	}
	_, readQuery, _ := strings.Cut(r.Resource.Read.Path, "?")
	params := strings.Split(query, "&")
	for i, param := range params {
		scope := s
		if slices.Contains(strings.Split(readQuery, "&"), param) {
			scope = withValues(s, r.oldAddress)
		}
		filled, _ := scope.URL("?" + param) // any value is valid in a query
		params[i] = filled[1:]
	}
	return url + "?" + strings.Join(params, "&"), nil
}

// fetchAt reads the address that the attributes would have with some other values.
func (r *Run) fetchAt(ctx context.Context, values mapping.Object) (mapping.Object, error) {
	there := &Run{Provider: r.Provider, Resource: r.Resource, Prior: r.Prior, Private: r.Private}
	there.Attrs = mapping.Copy(withValues(r.Scope(), values).Attrs)
	return there.fetchConfirmed(ctx)
}

// checkNameFree refuses a rename to the address of another object.
func (r *Run) checkNameFree(ctx context.Context, from, to mapping.Object) error {
	if r.Resource.ExcludeRead {
		return nil
	}
	other, err := r.fetchAt(ctx, to)
	if rest.IsNotFound(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("checking that %s does not exist yet: %w", r.address(), err)
	}
	// Where case means nothing to the server, both addresses are the same object.
	if own, err := r.fetchAt(ctx, from); err == nil && reflect.DeepEqual(own, other) && r.onlyRespelt(from, to) {
		return nil
	}
	return fmt.Errorf("%s cannot be renamed, because %s already exists", r.Prior["id"], r.address())
}

func (r *Run) onlyRespelt(from, to mapping.Object) bool {
	for name, old := range from {
		if plainName(mapping.Text(old)) != plainName(mapping.Text(to[name])) {
			return false
		}
	}
	return true
}

// followRename takes the result of a read at the old address, after a rename whose outcome is not
// known. If the object has left that address, it looks at the new one, which was free before.
func (r *Run) followRename(ctx context.Context, object mapping.Object, err error) (mapping.Object, error) {
	redirected := rest.Status(err)/100 == 3
	if !rest.IsNotFound(err) && !redirected && !errors.Is(err, errOtherObject) {
		if err == nil {
			r.Private.Renaming = nil
		}
		return object, err
	}
	to := mapping.Object{}
	for name, v := range r.Private.Renaming {
		if f := r.Resource.Mapping.Fields.Named(name); f != nil {
			to[name], _ = mapping.Scalar(f.Kind, v) // private state is JSON, which has no integers
		}
	}
	moved, missing := r.fetchAt(ctx, to)
	if rest.IsNotFound(missing) {
		return nil, err
	} else if missing != nil {
		return nil, missing
	}
	maps.Copy(r.Attrs, to)
	r.setID()
	r.Private.Renaming = nil
	return moved, nil
}

// warnIfLeftBehind checks that a rename has moved the object and has not copied it.
func (r *Run) warnIfLeftBehind(ctx context.Context, from, to mapping.Object) {
	if r.Resource.ExcludeRead || r.onlyRespelt(from, to) {
		return
	}
	if _, err := r.fetchAt(ctx, from); err == nil {
		old := withValues(r.Scope(), from).Render(r.Resource.Mapping.ID)
		r.Warnf("The API still shows %s after it was renamed to %s. If that is a copy, import or delete it.", old, r.ID())
	}
}
