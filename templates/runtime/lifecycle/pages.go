package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// The limits of a listing.
const (
	mostPages      = 10_000
	mostEmptyPages = 100 // in a row
)

// pager follows page tokens, and ends a listing that would never end by itself.
type pager struct {
	seen  map[string]bool
	empty int
}

// next returns the token of the page after this one, or "" if it is the last.
func (p *pager) next(page mapping.Object) (string, error) {
	token := mapping.Text(page["nextPageToken"])
	if token == "" {
		return "", nil
	}
	p.empty++
	for _, v := range page {
		if len(mapping.Items(v)) > 0 || len(mapping.AsObject(v)) > 0 {
			p.empty = 0
		}
	}
	switch {
	case p.seen[token]:
		return "", errors.New("the pages go round in a circle")
	case p.empty >= mostEmptyPages:
		return "", fmt.Errorf("%d pages in a row are empty, and more follow", mostEmptyPages)
	case len(p.seen)+1 >= mostPages:
		return "", fmt.Errorf("the listing has more than %d pages", mostPages)
	case p.seen == nil:
		p.seen = map[string]bool{}
	}
	p.seen[token] = true
	return token, nil
}

// Pages yields each page of a listing. One that is a JSON array is given under the key items. An error
// is the last thing yielded.
func (r *Run) Pages(ctx context.Context, first *rest.Request) iter.Seq2[mapping.Object, error] {
	return func(yield func(mapping.Object, error) bool) {
		var pager pager
		for token := ""; ; {
			req := *first
			req.WantBody, req.ListKey = true, "items"
			if token != "" {
				req.AddQuery("pageToken", token)
			}
			page, err := r.Provider.Client.Do(ctx, &req)
			if !yield(page, err) || err != nil {
				return
			}
			if token, err = pager.next(page); err != nil {
				yield(nil, err)
			}
			if token == "" {
				return
			}
		}
	}
}
