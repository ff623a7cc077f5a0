package generic

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// pageSize is small, so that a few objects are enough to need a second page.
const pageSize = 2

// LinkParameter is the fake's own query parameter in a link to the next page.
const LinkParameter = "fakeOffset"

// page cuts the list at a path down to the page that is asked for, and says how to get the next.
func (x *exchange) page(around fake.Object, r *model.Resource, path string) {
	paging := r.Table.Paging
	items, isList := fake.At(around, path).([]any)
	if !isList || paging == nil || *paging == (lifecycle.Paging{}) {
		return
	}
	// The token may be a value of the last item, as in data.-1.id.
	_, inItem, afterItem := strings.Cut(paging.Next, "-1.")
	hasToken := paging.Next != "" && !afterItem
	if hasToken && (path == top || x.method != nil && x.method.Response != nil && x.method.Response.At(paging.Next) == nil) {
		return // this response has no place for one, so it is the only page
	}
	asked := x.pageAsked(paging)
	start, _ := strconv.Atoi(asked) // the first page needs no number
	switch {
	case afterItem:
		start = 1 + slices.IndexFunc(items, func(item any) bool { return asked != "" && fake.Text(item, inItem) == asked })
	case paging.Next == "" && !paging.ByItems:
		start = (min(start, len(items)+1) - 1) * pageSize
	}
	start = min(max(start, 0), len(items))
	end := min(start+pageSize, len(items))
	fake.Set(around, path, items[start:end])
	if hasToken && end < len(items) {
		fake.Set(around, under(paging.Next), x.nextPage(paging, end))
	}
}

// pageAsked returns the request's page number, offset or token.
func (x *exchange) pageAsked(paging *lifecycle.Paging) string {
	name, inQuery := strings.CutPrefix(paging.Parameter, "?")
	switch {
	case name == "":
		return x.Query.Get(LinkParameter)
	case inQuery || x.Method != http.MethodPost:
		return x.Query.Get(name)
	}
	return fake.Text(x.Body, name)
}

// nextPage returns the token of the page that starts at an offset, or its link.
func (x *exchange) nextPage(paging *lifecycle.Paging, offset int) string {
	if paging.Parameter != "" {
		return strconv.Itoa(offset)
	}
	query := maps.Clone(x.Query)
	query.Set(LinkParameter, strconv.Itoa(offset))
	return x.Origin + "/" + x.Request.API + "/" + x.Path + "?" + query.Encode()
}
