package lifecycle

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// arrayKey is where a response that is a bare JSON array is put, so that every page is an object.
const arrayKey = "items"

// page is one response of a listing.
type page struct {
	reply *rest.Response
	body  mapping.Object
	items []any
}

// isArray reports whether the response was a bare JSON array.
func (p *page) isArray() bool { return bytes.HasPrefix(bytes.TrimSpace(p.reply.Body), []byte("[")) }

// pageReader sends one request of a listing.
type pageReader func(context.Context, *rest.Request) (*page, error)

// Pages yields each page of a listing. One that is a JSON array is given under the key items. An error
// is the last thing yielded.
func (r *Run) Pages(ctx context.Context, first *rest.Request) iter.Seq2[mapping.Object, error] {
	return func(yield func(mapping.Object, error) bool) {
		for p, err := range r.walk(ctx, first, r.listPage(listedItems)) {
			if err != nil {
				yield(nil, err)
			} else if !yield(p.body, nil) {
				return
			}
		}
	}
}

// walk yields the pages that follow from a request. An error is the last thing yielded.
func (r *Run) walk(ctx context.Context, first *rest.Request, read pageReader) iter.Seq2[*page, error] {
	return func(yield func(*page, error) bool) {
		pager := newPager(r.Resource, first)
		for req := pager.start(); req != nil; {
			p, err := read(ctx, req)
			if err != nil {
				if err = pager.judgeFailure(err); err != nil {
					yield(nil, err)
				}
				return
			}
			if repeated := pager.take(p); !repeated && !yield(p, nil) {
				return
			}
			if req, err = pager.next(); err != nil {
				yield(nil, err)
			}
		}
	}
}

// listPage returns a reader of pages whose items a function finds.
func (r *Run) listPage(itemsOf func(*page) []any) pageReader {
	return func(ctx context.Context, req *rest.Request) (*page, error) {
		p, err := r.getPage(ctx, req)
		if err == nil {
			p.items = itemsOf(p)
		}
		return p, err
	}
}

// getPage sends a request whose answer is an object or an array.
func (r *Run) getPage(ctx context.Context, req *rest.Request) (_ *page, err error) {
	p, asking := &page{}, *req
	asking.WantBody, asking.ListKey = true, arrayKey
	asking.OnReply = func(reply *rest.Response) { p.reply, r.Reply = reply, *reply }
	p.body, err = r.Provider.Client.Do(ctx, &asking)
	return p, err
}

// listedItems returns the items of a page whose key is not known.
func listedItems(p *page) []any { return outermostItems(p.body) }

// outermostItems returns the items of each array in an object, or else of those in the objects inside it.
func outermostItems(object mapping.Object) []any {
	var outer, inner []any
	for _, key := range slices.Sorted(maps.Keys(object)) {
		outer = append(outer, mapping.Items(object[key])...)
		if !isPagingInfo(key) {
			inner = append(inner, outermostItems(mapping.AsObject(object[key]))...)
		}
	}
	if outer != nil {
		return outer
	}
	return inner
}

// itemKey tells an item from the others in its list. Where it can, it leaves out what changes between
// two reads, such as counters.
func (res *Resource) itemKey(item any) string {
	var names []any
	for _, f := range res.readAddressFields() {
		if v := mapping.Dig(item, identityPath(f)); v != nil {
			names = append(names, v)
		}
	}
	if names != nil {
		item = append(names, mapping.Dig(item, "id"))
	}
	key, _ := json.Marshal(item) // it came from JSON
	return string(key)
}
