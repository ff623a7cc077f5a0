package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// nestedItems returns the parent's list. A lone object counts as a list of one.
func (r *Run) nestedItems(parent mapping.Object) []any {
	list := mapping.Dig(parent, r.Resource.Nested.Path)
	if _, isList := list.([]any); isList || list == nil {
		return mapping.Items(list)
	}
	return []any{list}
}

func (r *Run) nestedObject(item any) mapping.Object {
	if !r.Resource.Nested.BareIDs {
		return mapping.AsObject(item)
	}
	object := mapping.Object{}
	mapping.Put(object, r.bareIDPath(), item)
	return object
}

func (r *Run) bareIDPath() string {
	f := r.Resource.Mapping.Fields.Named(r.Resource.Nested.Identity[0])
	if f.API == "" {
		return f.Name
	}
	return f.API
}

// nestedIndex finds the item whose identity fields equal those in attrs, or gives -1.
func (r *Run) nestedIndex(items []any, attrs mapping.Object) (int, error) {
	s := r.Resource.Mapping.Scope(r.Provider.Settings, attrs)
	identity := *s
	identity.Fields = nil
	for _, name := range r.Resource.Nested.Identity {
		f := *s.Fields.Named(name)
		if f.API == "" {
			f.API = f.Name
		}
		f.NoRead, f.Computed, f.Output = false, false, false
		identity.Fields = append(identity.Fields, &f)
	}
	for i, item := range items {
		if item != nil && r.nestedObject(item) == nil {
			return -1, fmt.Errorf("the response has a %T in %s, where an object belongs", item, r.Resource.Nested.Path)
		}
		read, err := identity.Flatten(r.nestedObject(item))
		if err != nil {
			return -1, err
		}
		differs := func(f *mapping.Field) bool {
			if s.Same(f, read[f.Name], attrs[f.Name]) {
				return false
			}
			sent, err := s.Expand(f, attrs[f.Name], mapping.ForCall)
			return err != nil || mapping.Text(sent) != mapping.Text(mapping.Dig(r.nestedObject(item), f.API))
		}
		if !slices.ContainsFunc(identity.Fields, differs) {
			return i, nil
		}
	}
	return -1, nil
}

// fetchItem returns the resource's item in its parent. It is gone only if no page has it.
func (r *Run) fetchItem(ctx context.Context) (mapping.Object, error) {
	var pager pager
	for token := ""; ; {
		parent, err := r.fetchPage(ctx, token)
		if err != nil {
			return nil, err
		}
		items := r.nestedItems(parent)
		i, err := r.nestedIndex(items, r.presentScope().Attrs)
		if err != nil {
			return nil, err
		} else if i >= 0 {
			return r.nestedObject(items[i]), nil
		}
		if token, err = pager.next(parent); err != nil {
			return nil, err
		} else if token == "" {
			return nil, errGone
		}
	}
}

type listEdit int

const (
	addItem listEdit = iota
	replaceItem
	removeItem
)

// patchNested turns a request for one item into a request for the parent's whole list.
func (r *Run) patchNested(ctx context.Context, req *rest.Request, edit listEdit) error {
	nested, attrs := r.Resource.Nested, r.Prior
	parent, err := r.fetchRaw(ctx)
	if err == nil && len(r.nestedItems(parent)) == 0 {
		// The write would wipe every item that a faulty response has left out, so a second must agree.
		parent, err = r.fetchRaw(ctx)
	}
	if err != nil {
		return err
	}
	if !mapping.IsEmpty(parent["nextPageToken"]) {
		return errors.New("the parent's list has more than one page, so it cannot be sent back whole")
	}
	if edit == addItem {
		attrs = r.Attrs
	}
	items, body := r.nestedItems(parent), mapping.AsObject(req.Body)
	i, err := r.nestedIndex(items, attrs)
	var item any = body
	if nested.BareIDs {
		item = mapping.Dig(body, r.bareIDPath())
	}
	switch {
	case err != nil:
		return err
	case edit == addItem && i >= 0:
		return errors.New("the parent already has this item; import it to manage it")
	case edit == addItem:
		items = append(items, item)
	case i < 0:
		return errGone
	case edit == removeItem:
		items = slices.Delete(items, i, i+1)
	case nested.BareIDs:
		items[i] = item
	default:
		// Keys that the update does not carry, or that no field declares, stay as they are.
		current := mapping.AsObject(items[i])
		for _, f := range r.Resource.Mapping.Fields {
			if key, _, _ := strings.Cut(f.API, "."); f.Call != "" && !f.ForceNew {
				delete(current, key)
			}
		}
		maps.Copy(current, body)
	}
	whole := mapping.Object{}
	mapping.Put(whole, nested.Path, append([]any{}, items...))
	req.Body = whole
	if nested.Mask && edit != replaceItem {
		req.AddQuery("updateMask", nested.Path)
	}
	return nil
}
