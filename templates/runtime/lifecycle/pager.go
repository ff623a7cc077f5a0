package lifecycle

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/peterhellberg/link"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// The limits of a listing.
const (
	mostPages      = 10_000
	mostEmptyPages = 100 // in a row
)

var errMorePages = errors.New("the list has more items than were read")

// pager works out the request for each page of one listing, and ends a listing that would never end
// by itself.
type pager struct {
	res    *Resource
	paging Paging
	first  *rest.Request

	// request is the last one made, and last is the last page taken.
	request *rest.Request
	last    *page
	// repeated is true if the last page has items, and all of them were on earlier pages.
	repeated bool
	// pages and items count what has been read, and emptyPages how many pages in a row had no item.
	pages, items, emptyPages int
	seenItems, followed      map[string]bool
}

func newPager(res *Resource, first *rest.Request) *pager {
	p := &pager{res: res, first: first, seenItems: map[string]bool{}, followed: map[string]bool{}}
	if res.Paging != nil {
		p.paging = *res.Paging
	}
	return p
}

// counts reports whether pages are asked for by number or offset.
func (p *pager) counts() bool { return p.paging.Parameter != "" && p.paging.Next == "" }

// start returns the request for the first page.
func (p *pager) start() *rest.Request {
	p.request = p.first
	if p.counts() {
		p.request = p.withParameter(p.position())
	}
	return p.request
}

// position is the number or the offset of the page to read next.
func (p *pager) position() int64 {
	if p.paging.ByItems {
		return int64(p.items)
	}
	return int64(p.pages + 1)
}

// take counts a page. It reports whether the server has only repeated itself.
func (p *pager) take(page *page) (repeated bool) {
	isNew := func(item any) bool { return !p.seenItems[p.res.itemKey(item)] }
	p.repeated = p.counts() && len(page.items) > 0 && !slices.ContainsFunc(page.items, isNew)
	if p.repeated {
		return true
	}
	for _, item := range page.items {
		if p.counts() {
			p.seenItems[p.res.itemKey(item)] = true
		}
	}
	p.last, p.pages, p.items = page, p.pages+1, p.items+len(page.items)
	p.emptyPages++
	if len(page.items) > 0 {
		p.emptyPages = 0
	}
	return false
}

// next returns the request for the page after the last, or nil at the end.
func (p *pager) next() (*rest.Request, error) {
	req, marker, err := p.following()
	switch {
	case err != nil:
		return nil, err
	case req == nil:
		return nil, p.checkEnd()
	case p.followed[marker] && p.paging.Next != "" && len(p.last.items) == 0:
		return nil, nil // some servers end a listing by giving the last token again
	case p.followed[marker]:
		return nil, errors.New("the pages go round in a circle; check the definition's paging")
	case p.emptyPages >= mostEmptyPages:
		return nil, fmt.Errorf("%d pages in a row are empty, and more follow", mostEmptyPages)
	case p.pages >= mostPages:
		return nil, fmt.Errorf("the listing has more than %d pages", mostPages)
	}
	p.request, p.followed[marker] = req, true
	return req, nil
}

// following returns the request that the last page leads to, if any, and the token or link that does so.
func (p *pager) following() (req *rest.Request, marker string, err error) {
	if p.counts() {
		if p.repeated || len(p.last.items) == 0 {
			return nil, "", nil
		}
		return p.withParameter(p.position()), mapping.Text(p.position()), nil
	}
	if next := mapping.Dig(p.last.body, p.paging.Next); p.paging.Next != "" && !mapping.IsEmpty(next) {
		marker = mapping.Text(next)
		switch {
		case mapping.AsObject(next) != nil || mapping.Items(next) != nil:
			return nil, "", fmt.Errorf("paging.next is %s, but the response has no single value there", p.paging.Next)
		case p.hints().isLast:
			return nil, "", nil
		case p.paging.Parameter != "":
			return p.withParameter(next), marker, nil
		}
		req, err = p.follow(marker)
		return req, marker, err
	}
	if token := mapping.Text(p.last.body["nextPageToken"]); token != "" {
		withToken := *p.first
		withToken.AddQuery("pageToken", token)
		return &withToken, token, nil
	}
	for relations, next := range link.ParseHeader(p.last.reply.Header) {
		if slices.Contains(strings.Fields(relations), "next") {
			req, err = p.follow(next.URI)
			return req, next.URI, err
		}
	}
	return nil, "", nil
}

// withParameter returns the first request with a value for the paging parameter.
func (p *pager) withParameter(v any) *rest.Request {
	req := *p.first
	name, inQuery := strings.CutPrefix(p.paging.Parameter, "?")
	if inQuery || req.Method != http.MethodPost {
		req.SetQuery(name, mapping.Text(v))
		return &req
	}
	body := mapping.Copy(mapping.AsObject(req.Body))
	mapping.Put(body, name, v)
	req.Body = body
	return &req
}

// follow returns the request for a link. It goes to the endpoint's origin whatever host the link has:
// credentials must not leave that, and a server behind a proxy often knows itself by another name.
func (p *pager) follow(reference string) (*rest.Request, error) {
	here, err := url.Parse(p.request.URL)
	target, bad := url.Parse(reference)
	if err != nil || bad != nil || target.Opaque != "" {
		return nil, errors.New("the link to the next page is not a valid address")
	}
	// A link may lack the endpoint's prefix, or have that of the server's other name.
	lacksPrefix := strings.HasSuffix(here.Path, "/"+strings.TrimPrefix(target.Path, "/"))
	otherPrefix := target.Host != "" && target.Host != here.Host && path.Base(target.Path) == path.Base(here.Path)
	if !lacksPrefix && !otherPrefix {
		resolved := here.ResolveReference(target)
		here.Path, here.RawPath = resolved.Path, resolved.RawPath
	}
	here.RawQuery = target.RawQuery
	req := *p.first
	req.URL = here.String()
	return &req, nil
}

// checkEnd refuses to end a listing whose last page shows that more is to come.
func (p *pager) checkEnd() error {
	hintsMislead := p.res.Paging != nil && p.paging == Paging{}
	reachedEmptyPage := p.counts() && !p.repeated
	// Protobuf APIs page by token alone, and their totals may be estimates.
	if hintsMislead || reachedEmptyPage || p.res.Product.ProtoJSON {
		return nil
	}
	// A total may count what the caller cannot see, so it is disregarded once the key is seen to work.
	if keyWorks := p.res.Paging != nil && p.pages > 1; keyWorks {
		return nil
	}
	sign := p.hints().signOfMore(p.items, p.pages)
	switch {
	case sign == "":
		return nil
	case p.res.Paging != nil:
		return fmt.Errorf("%w: %s, and the definition's paging does not lead to them", errMorePages, sign)
	}
	return fmt.Errorf("%w: %s. Give the definition the key paging, to say how the next page is asked for", errMorePages, sign)
}

// judgeFailure returns nil if a failed request only shows that the listing has ended. The failure of a
// later page is kept as text, so that its 404 is not taken for the object's.
func (p *pager) judgeFailure(err error) error {
	if p.last == nil {
		return err
	}
	if p.counts() {
		hints := p.hints()
		hasMore := hints.signOfMore(p.items, p.pages) != ""
		invalid := slices.Contains(pastTheEnd, rest.Status(err)) && rest.IsRefusal(err)
		if !hasMore && (rest.IsNotFound(err) || invalid && hints.knowsEnd()) {
			return nil
		}
	}
	if rest.Status(err) == http.StatusNotFound {
		err = errors.New(err.Error())
	}
	return fmt.Errorf("reading page %d: %w", p.pages+1, err)
}

// pastTheEnd has the statuses, besides 404, with which servers refuse a page that they do not have.
var pastTheEnd = []int{http.StatusBadRequest, http.StatusRequestedRangeNotSatisfiable, http.StatusUnprocessableEntity}
