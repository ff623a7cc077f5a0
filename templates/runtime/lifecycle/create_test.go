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

// thingRun returns a run for a thing whose API answers polls, and reads after a create, as given.
// A number is a status.
func thingRun(t *testing.T, poll, read any) *lifecycle.Run {
	var created atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var answer any = `{"name": "ops/1"}`
		switch {
		case r.URL.Path == "/ops/1":
			answer = poll
		case r.Method != http.MethodGet:
			created.Store(r.Method == http.MethodPost)
		case created.Load():
			answer = read
		default:
			answer = http.StatusNotFound
		}
		if status, failed := answer.(int); failed {
			w.WriteHeader(status)
		}
		_, _ = fmt.Fprint(w, answer)
	}))
	t.Cleanup(server.Close)
	return &lifecycle.Run{
		Provider: &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}},
		Attrs:    mapping.Object{"name": "a"}, Private: &mapping.PrivateState{},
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
		"unknown, there":         {403, exists, true, true},
	} {
		run := thingRun(t, c.poll, c.read)
		err := run.Create(t.Context())
		if err == nil || (run.ID() != "") != c.kept || (run.Private.Operation != nil) != c.resumes {
			t.Errorf("%s: error %v, id %q, operation %v", name, err, run.ID(), run.Private.Operation)
		}
	}
}

func TestResumedCreateThatFailsIsMarked(t *testing.T) {
	run := thingRun(t, `{"done": true, "error": {"message": "no room"}}`, `{"name": "a"}`)
	run.Attrs["id"], run.Private.Operation = "things/a", mapping.Object{"name": "ops/1"}
	if err := run.Resume(t.Context()); err != nil || !run.Private.Failed || !strings.Contains(fmt.Sprint(run.Warnings), "no room") {
		t.Errorf("error %v, private %+v, warnings %v", err, run.Private, run.Warnings)
	}
}

func TestIDHoldsNoSecret(t *testing.T) {
	run := thingRun(t, `{"done": true}`, `{"name": "a"}`)
	run.Resource.Mapping.Fields[0].Sensitive = true
	if err := run.Create(t.Context()); err != nil || run.ID() != "things/(sensitive)" {
		t.Errorf("error %v, id %q", err, run.ID())
	}
}

func TestMisspeltPolicyDoesNotDelete(t *testing.T) {
	run := thingRun(t, nil, nil)
	run.Attrs["id"] = "things/a"
	run.Resource.Hooks.PostDelete = func(context.Context, *lifecycle.Run) error { return fmt.Errorf("deleted") }
	run.Resource.Hooks.PreDelete = func(context.Context, *lifecycle.Run) error { return nil }
	const unknown = "which is not DELETE, PREVENT or ABANDON"
	for policy, want := range map[string]string{"prevent": unknown, "ABANDONED": unknown, "PREVENT": "is PREVENT", "DELETE": "deleted", "FORCE": "deleted"} {
		run.Attrs["policy"] = policy
		if err := run.Delete(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", policy, err)
		}
	}
}
