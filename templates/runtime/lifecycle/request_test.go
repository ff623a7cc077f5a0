package lifecycle_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

func TestUnmaskedPatchUnderAParent(t *testing.T) {
	sent := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPatch {
			sent <- r.URL.Path + " " + string(body)
		}
		_, _ = io.WriteString(w, `{"tags": {"a": "1"}}`)
	}))
	defer server.Close()
	run := &lifecycle.Run{
		Provider: &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}}, Private: &mapping.PrivateState{},
		Prior: mapping.Object{"id": "p", "parent": "p", "note": "old", "tags": mapping.Object{"a": "1", "b": "2"}},
		Attrs: mapping.Object{"id": "p", "parent": "p", "tags": mapping.Object{"a": "1"}},
		Resource: &lifecycle.Resource{
			Product: &lifecycle.Product{BaseURL: server.URL + "/"}, Read: lifecycle.Endpoint{Method: "GET", Path: "{{parent}}/thing"},
			Calls: []*lifecycle.Call{{Name: "update", Method: "PATCH", Path: "{{parent}}/thing", Main: true}},
			Mapping: &mapping.Resource{ID: "{{parent}}", Fields: mapping.Fields{
				{Name: "parent", Kind: mapping.String},
				{Name: "note", API: "note", Kind: mapping.String, Call: "update"}, {Name: "tags", API: "tags", Kind: mapping.Map, Call: "update"},
			}},
		},
	}
	if err := run.Update(t.Context()); err != nil || len(sent) == 0 {
		t.Fatalf("nothing was sent: %v", err)
	}
	if got, want := <-sent, `/p/thing {"note":null,"tags":{"a":"1","b":null}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
