package lifecycle

import (
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// afterPage returns a pager that has read one page of two items.
func afterPage(t *testing.T, res *Resource, body string, header http.Header) *pager {
	t.Helper()
	object, err := rest.Decode([]byte(body))
	if err != nil {
		t.Fatal(err)
	}
	p := newPager(res, &rest.Request{URL: "https://user:pass@api.test/v1/groups/a/items?size=2"})
	p.start()
	p.take(&page{reply: &rest.Response{Header: header}, body: object, items: []any{"a", "b"}})
	return p
}

func listAt(path string, paging *Paging) *Resource {
	return &Resource{Product: &Product{}, Read: Endpoint{Path: path}, Nested: &Nested{}, Paging: paging, Mapping: &mapping.Resource{}}
}

func TestSignsOfMorePages(t *testing.T) {
	// Each body says whether it shows more in a collection, and in a parent that has fields of its own.
	for body, want := range map[string][2]bool{
		`{"total_count": 3}`:                       {true, true},
		`{"total_count": 2, "next": null}`:         {false, false},
		`{"total": 3}`:                             {true, false},
		`{"meta": {"pagination": {"total": 3}}}`:   {true, true},
		`{"totalPages": 2}`:                        {true, true},
		`{"has_more": true}`:                       {true, true},
		`{"has_more": false, "cursor": "c"}`:       {false, false},
		`{"isLast": false}`:                        {true, true},
		`{"_links": {"next": {"href": "/b"}}}`:     {true, true},
		`{"@odata.nextLink": "https://a.test/b"}`:  {true, true},
		`{"NextToken": "t"}`:                       {true, true},
		`{"metadata": {"continue": "t"}}`:          {true, false},
		`{"next_hop": "a", "labels": {"next": 1}}`: {false, false},
	} {
		var got [2]bool
		for i, path := range []string{"items", "groups/{{group}}"} {
			_, err := afterPage(t, listAt(path, nil), body, nil).next()
			got[i] = errors.Is(err, errMorePages)
		}
		if got != want {
			t.Errorf("%s shows more: %v, and should %v", body, got, want)
		}
		if req, err := afterPage(t, listAt("items", &Paging{}), body, nil).next(); req != nil || err != nil {
			t.Errorf("%s with empty paging: %v, %v", body, req, err)
		}
	}
}

func TestLinkStaysOnTheEndpointsOrigin(t *testing.T) {
	for link, want := range map[string]string{
		"?page=2":                                "/v1/groups/a/items?page=2",
		"/groups/a/items?page=2":                 "/v1/groups/a/items?page=2",
		"items/page/2":                           "/v1/groups/a/items/page/2",
		"https://api.test/v1/g/7/items?page=2":   "/v1/g/7/items?page=2",
		"http://inner:3000/api/g/a/items?page=2": "/v1/groups/a/items?page=2",
		"//other.test/cursors/a%2Fb":             "/cursors/a%2Fb",
	} {
		header := http.Header{"Link": {`</first>; rel="first", <` + link + `>; rel=next`}}
		req, err := afterPage(t, listAt("items", nil), "{}", header).next()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff("https://user:pass@api.test"+want, req.URL); diff != "" {
			t.Errorf("%s: %s", link, diff)
		}
	}
}

func TestRefusalOfAPagePastTheEnd(t *testing.T) {
	for _, c := range []struct {
		body   string
		status int
		ends   bool
	}{
		{`{}`, 404, true}, {`{"total": 3}`, 404, false},
		{`{"page_count": 1}`, 400, true}, {`{"page_count": 2}`, 400, false}, {`{}`, 400, false},
		{`{"page_count": 1}`, 403, false},
	} {
		err := afterPage(t, listAt("items", &Paging{Parameter: "page"}), c.body, nil).judgeFailure(&rest.Error{Status: c.status})
		if (err == nil) != c.ends || rest.IsNotFound(err) {
			t.Errorf("%d after %s: %v", c.status, c.body, err)
		}
	}
}
