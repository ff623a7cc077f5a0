package lifecycle

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file changes an item by sending its parent's whole list.

// wholeList reads a list that is to be sent back, and so must be on one page.
func (r *Run) wholeList(ctx context.Context) ([]any, error) {
	first, err := r.readRequest(ctx)
	if err != nil {
		return nil, r.readError(err)
	}
	var items []any
	for p, err := range r.walk(ctx, first, r.readParent) {
		if err != nil {
			return nil, err
		}
		if len(items) > 0 && len(p.items) > 0 || !mapping.IsEmpty(p.body["nextPageToken"]) {
			return nil, errors.New("the parent's list has more than one page, so it cannot be sent back whole")
		}
		items = append(items, p.items...)
	}
	return items, nil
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
	items, err := r.wholeList(ctx)
	if err == nil && len(items) == 0 {
		// The write would wipe every item that a faulty response has left out, so a second must agree.
		items, err = r.wholeList(ctx)
	}
	if err != nil {
		return err
	}
	if edit == addItem {
		attrs = r.Attrs
	}
	body := mapping.AsObject(req.Body)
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
			if key, _, _ := strings.Cut(f.API, "."); f.Call != "" && !f.ForceNew && !f.NotInUpdate {
				delete(current, key)
			}
		}
		maps.Copy(current, body)
	}
	if nested.Path == "" {
		req.Body = append([]any{}, items...)
		return nil
	}
	whole := mapping.Object{}
	mapping.Put(whole, nested.Path, append([]any{}, items...))
	req.Body = whole
	if nested.Mask && edit != replaceItem {
		req.AddMask(nested.Path)
	}
	return nil
}
