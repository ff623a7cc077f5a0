package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// nestedItems returns the list in a page. A lone object counts as a list of one.
func (r *Run) nestedItems(p *page) []any {
	if items, isBare := r.bareList(p); isBare {
		return items
	}
	parent := r.unwrap(p.body)
	if parent == nil {
		parent = p.body // a listing may have no wrapper
	}
	list := mapping.Dig(parent, r.Resource.Nested.Path)
	if _, isList := list.([]any); isList || list == nil {
		return mapping.Items(list)
	}
	return []any{list}
}

// bareList returns the list in a page that is an array, or whose wrapper holds one.
func (r *Run) bareList(p *page) (items []any, isBare bool) {
	if p.isArray() {
		return mapping.Items(p.body[arrayKey]), true
	}
	items, isBare = mapping.Dig(p.body, r.Resource.ResponseWrapper).([]any)
	return items, isBare && r.Resource.Nested.Path == ""
}

// readParent reads and checks one page of the list that holds the item.
func (r *Run) readParent(ctx context.Context, req *rest.Request) (*page, error) {
	p, err := r.getPage(ctx, req)
	if err != nil {
		return nil, r.readError(err)
	}
	p.items = r.nestedItems(p)
	if _, isBare := r.bareList(p); isBare {
		return p, nil
	}
	parent := r.unwrap(p.body)
	switch {
	case len(parent) == 0 && r.isBlank(p.body) && r.meansGone(rest.ErrEmpty):
		return nil, errGone
	case parent == nil:
		return nil, fmt.Errorf("the response has no object under %q", r.Resource.ResponseWrapper)
	}
	return p, r.checkParent(parent)
}

// fetchParent returns the object that holds the list.
func (r *Run) fetchParent(ctx context.Context) (mapping.Object, error) {
	req, err := r.readRequest(ctx)
	if err != nil {
		return nil, err
	}
	p, err := r.readParent(ctx, req)
	if err != nil {
		return nil, err
	}
	return r.unwrap(p.body), nil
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
	return cmp.Or(f.API, f.Name)
}

// identityPath is where an item has a field that it is found by, even one that is in no body.
func identityPath(f *mapping.Field) string { return cmp.Or(f.ReadFrom, f.API, f.Name) }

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
			return -1, fmt.Errorf("the response has a %T in %s, where an object belongs", item, cmp.Or(r.Resource.Nested.Path, "its list"))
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
//
// When an item leaves a page that has been read, the later ones move up, and one is missed. A search of
// several pages therefore counts only once another has shown that all the items it saw are still there.
func (r *Run) fetchItem(ctx context.Context) (mapping.Object, error) {
	const attemptsAtTotal = 3
	var backoff rest.Backoff
	var earlier *search
	for start, attempt := time.Now(), 1; ; attempt++ {
		found, err := r.searchPages(ctx)
		switch {
		case errors.Is(err, errMorePages) && attempt < attemptsAtTotal:
			// A total may be ahead of the list while others add to it.
		case err != nil || found.item != nil:
			return found.item, err
		case found.requests == 1 || earlier != nil && found.sawAllOf(earlier):
			return nil, errGone
		case earlier == nil:
			earlier = found
			continue
		default:
			earlier = found
		}
		if time.Since(start) > Patience || backoff.Wait(ctx) != nil {
			return nil, cmp.Or(err, errors.New("the list keeps changing while its pages are read, so the item may have been missed"))
		}
	}
}

// search is one pass through the pages of a list.
type search struct {
	item     mapping.Object
	requests int
	seen     map[string]bool
}

func (s *search) sawAllOf(earlier *search) bool {
	for key := range earlier.seen {
		if !s.seen[key] {
			return false
		}
	}
	return true
}

func (r *Run) searchPages(ctx context.Context) (*search, error) {
	found := &search{seen: map[string]bool{}}
	first, err := r.readRequest(ctx)
	if err != nil {
		return found, r.readError(err)
	}
	read := func(ctx context.Context, req *rest.Request) (*page, error) {
		found.requests++
		return r.readParent(ctx, req)
	}
	for p, err := range r.walk(ctx, first, read) {
		if err == nil {
			found.item, err = r.liveItem(p.items)
		}
		if err != nil || found.item != nil {
			return found, err
		}
		for _, item := range p.items {
			found.seen[r.Resource.itemKey(item)] = true
		}
	}
	return found, nil
}

// liveItem returns the resource's item, or nil. It passes over deleted ones that the list still shows.
func (r *Run) liveItem(items []any) (mapping.Object, error) {
	table := r.Resource.Mapping
	for {
		i, err := r.nestedIndex(items, r.presentScope().Attrs)
		if err != nil || i < 0 {
			return nil, err
		}
		object := r.nestedObject(items[i])
		if table.Decoder == nil {
			return object, nil
		}
		// A decoder may edit both the attributes and the object.
		decoded, err := table.Decoder(table.Scope(r.Provider.Settings, mapping.Copy(r.Attrs)), mapping.Copy(object))
		if decoded != nil || err != nil {
			return object, err
		}
		items = items[i+1:]
	}
}
