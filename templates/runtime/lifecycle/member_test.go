package lifecycle_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

func TestRefreshOfManyListsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		refreshing, listFails bool
		requests              int64
	}{
		"ten reads, two pages, and the one that the listing lacks": {true, false, 13},
		"a listing that fails": {true, true, 31},
		"not a refresh":        {false, false, 30},
	} {
		var requests atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch requests.Add(1); {
			case r.URL.Path != "/things":
				_, _ = fmt.Fprintf(w, `{"name": %q}`, r.URL.Path)
			case c.listFails:
				w.WriteHeader(http.StatusServiceUnavailable)
			case r.FormValue("pageToken") == "":
				_, _ = fmt.Fprint(w, `{"things": [{"name": "/things/a"}], "nextPageToken": "2"}`)
			default:
				_, _ = fmt.Fprint(w, `{"things": [{"name": "/things/b"}]}`)
			}
		}))
		run := &lifecycle.Run{
			Provider: &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}}, Resource: &lifecycle.Resource{Product: &lifecycle.Product{}}, Refreshing: c.refreshing,
		}
		for i := range 30 {
			path := "/things/" + []string{"a", "b", "new"}[i%2+i/29]
			if got, err := run.ReadMember(t.Context(), &rest.Request{Method: "GET", URL: server.URL + path}); err != nil || mapping.Text(got["name"]) != path {
				t.Errorf("%s: %s gives %v, %v", name, path, got, err)
			}
		}
		if server.Close(); requests.Load() != c.requests {
			t.Errorf("%s: %d requests, want %d", name, requests.Load(), c.requests)
		}
	}
}
