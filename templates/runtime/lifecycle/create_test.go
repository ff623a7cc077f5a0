package lifecycle_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

// thingRun returns a run for a thing whose API answers polls and reads as given. A number is a status.
func thingRun(t *testing.T, poll, read any) *lifecycle.Run {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var answer any = `{"name": "ops/1"}`
		if r.URL.Path == "/ops/1" {
			answer = poll
		} else if r.Method == http.MethodGet {
			answer = read
		}
		if status, failed := answer.(int); failed {
			w.WriteHeader(status)
		}
		_, _ = fmt.Fprint(w, answer)
	}))
	t.Cleanup(server.Close)
	return &lifecycle.Run{
		Provider: &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}},
		Attrs:    mapping.Object{"name": "a"}, Memo: &mapping.Memo{},
		Resource: &lifecycle.Resource{
			Product: &lifecycle.Product{BaseURL: server.URL + "/"}, DeletionPolicy: "policy",
			Create: lifecycle.Endpoint{Method: "POST", Path: "things"}, Read: lifecycle.Endpoint{Method: "GET", Path: "things/{{name}}"},
			Delete: lifecycle.Endpoint{Method: "DELETE", Path: "things/{{name}}"},
			Operation: &lifecycle.Operation{
				Actions: lifecycle.Actions{Create: true}, Path: "{{op_id}}", ID: "name",
				Status: lifecycle.Status{Path: "done", Done: []string{"true"}, Errors: []string{"error"}},
			},
			Mapping: &mapping.Resource{ID: "things/{{name}}", Fields: mapping.Fields{
				{Name: "name", API: "name", Kind: mapping.String, Required: true}, {Name: "policy", Kind: mapping.String, Default: "DELETE"},
			}},
		},
	}
}

func TestFailedCreateKeepsWhatMayExist(t *testing.T) {
	const exists, failed = `{"name": "a"}`, `{"done": true, "error": {"code": 8, "message": "no room"}}`
	for name, c := range map[string]struct {
		poll, read    any
		kept, resumes bool
	}{
		"failed and left behind": {failed, exists, true, false},
		"failed and not made":    {failed, 404, false, false},
		"failed and unreadable":  {failed, 403, true, false},
		"someone else's":         {`{"done": true, "error": {"code": 6}}`, exists, false, false},
		"unknown, not there yet": {403, 404, true, true},
		"unknown, there":         {403, exists, true, false},
	} {
		run := thingRun(t, c.poll, c.read)
		err := run.Create(t.Context())
		if err == nil || (run.ID() != "") != c.kept || (run.Memo.Operation != nil) != c.resumes {
			t.Errorf("%s: error %v, id %q, operation %v", name, err, run.ID(), run.Memo.Operation)
		}
	}
}

func TestResumedCreateThatFailsIsMarked(t *testing.T) {
	run := thingRun(t, `{"done": true, "error": {"message": "no room"}}`, `{"name": "a"}`)
	run.Attrs["id"], run.Memo.Operation = "things/a", mapping.Object{"name": "ops/1"}
	if err := run.Resume(t.Context()); err != nil || !run.Memo.Failed || !strings.Contains(fmt.Sprint(run.Warnings), "no room") {
		t.Errorf("error %v, memo %+v, warnings %v", err, run.Memo, run.Warnings)
	}
}

func TestMisspeltPolicyDoesNotDelete(t *testing.T) {
	run := thingRun(t, nil, nil)
	run.Resource.Hooks.PostDelete = func(context.Context, *lifecycle.Run) error { return fmt.Errorf("deleted") }
	for policy, want := range map[string]string{"prevent": "which is not DELETE, PREVENT or ABANDON", "PREVENT": "is PREVENT", "DELETE": "deleted"} {
		run.Attrs["policy"] = policy
		if err := run.Delete(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", policy, err)
		}
	}
}

// eager retries every status.
type eager struct{ token.API }

func (*eager) Transient(*rest.Error) bool { return true }

func TestLostResponseMakesNoSecondObject(t *testing.T) {
	const broken = 0
	for name, c := range map[string]struct {
		first       int
		serverNames bool
		token       string
		requests    int64
	}{
		"the server chooses the name": {broken, true, "", 1},
		"and a gateway fails":         {502, true, "", 1},
		"and it is unavailable":       {503, true, "", 2},
		"a token marks the repeat":    {broken, true, "?requestId", 2},
		"the name marks the repeat":   {502, false, "", 2},
	} {
		var posts atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && posts.Add(1) == 1 {
				if c.first == broken {
					panic(http.ErrAbortHandler)
				}
				w.WriteHeader(c.first)
			}
			_, _ = fmt.Fprint(w, `{"name": "a"}`)
		}))
		run := thingRun(t, nil, nil)
		run.Provider.Client.Vendor = &eager{}
		run.Resource.Product.BaseURL, run.Resource.Operation, run.Resource.IdempotencyToken = server.URL+"/", nil, c.token
		if c.serverNames {
			run.Resource.Mapping.Fields[0].Output, run.Attrs["name"] = true, nil
		}
		err := run.Create(t.Context())
		if server.Close(); posts.Load() != c.requests || c.requests == 2 && err != nil || c.requests == 1 && !strings.Contains(fmt.Sprint(err), "import it") {
			t.Errorf("%s: %d requests, error %v", name, posts.Load(), err)
		}
	}
}
