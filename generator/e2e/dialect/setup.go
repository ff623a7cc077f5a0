package dialect

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

// Setup returns an empty API, and a workspace whose provider has the product and talks to it.
func Setup(t *testing.T) (*fake.Server, *rig.Terraform) {
	t.Parallel()
	server, tf := rig.Google(t, filepath.Join(rig.Repo(), "generator/e2e/dialect/testdata"), "google", "weave", "v1")
	server.Mount("weave", &API{})
	return server, tf
}

// Lines writes each request as its method, its path in the project demo, its query and its body.
func Lines(requests []*fake.Request) (lines []string) {
	for _, req := range requests {
		req.Query.Del("alt")
		query, _ := url.QueryUnescape(req.Query.Encode())
		line := req.Method + " " + strings.TrimSuffix(strings.TrimPrefix(req.Path, "v1/projects/demo/")+"?"+query, "?")
		if req.Body != nil {
			body, _ := json.Marshal(req.Body)
			line += " " + string(body)
		}
		lines = append(lines, line)
	}
	return lines
}

// WantJSON checks a value against JSON text.
func WantJSON(t *testing.T, got any, want string) {
	t.Helper()
	if diff := cmp.Diff(fake.Clone(fake.Object{"": json.RawMessage(want)}), fake.Clone(fake.Object{"": got})); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// WantLines checks requests against the form that Lines gives them.
func WantLines(t *testing.T, requests []*fake.Request, want ...string) {
	t.Helper()
	rig.Equal(t, "requests", want, Lines(requests))
}
