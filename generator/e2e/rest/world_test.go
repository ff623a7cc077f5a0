// Package rest_test runs the shapes of ordinary REST APIs under Terraform, against servers written by hand.
package rest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

func root() string { return filepath.Join(rig.Repo(), "generator/e2e/rest/testdata") }

type object = map[string]any

// request is what a handler is given. Its path lacks the API's prefix.
type request struct {
	*http.Request
	path string
	json any
	// reply has the headers of the answer.
	reply http.Header
}

func (r *request) body() object { return r.json.(object) }

// text is an answer that is sent as it stands, and not as JSON.
type text string

type handler func(*request) (status int, answer any)

var notFound = object{"message": "not found"}

// world is Terraform with a provider that talks to a handler.
type world struct {
	*rig.Terraform
	t        *testing.T
	endpoint string

	mu     sync.Mutex
	writes []string
}

func newWorld(t *testing.T, handle handler) *world {
	w := &world{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		data, _ := io.ReadAll(in.Body)
		req := &request{Request: in, path: strings.TrimPrefix(in.URL.Path, "/v1/"), reply: out.Header()}
		_ = json.Unmarshal(data, &req.json) // a request may have no body
		if in.Method != http.MethodGet {
			line := fmt.Sprintf("%s %s %s", in.Method, strings.TrimPrefix(in.RequestURI, "/v1/"), data)
			w.writes = append(w.writes, strings.TrimSpace(line))
		}
		status, answer := handle(req)
		out.WriteHeader(status)
		if raw, isText := answer.(text); isText {
			_, _ = io.WriteString(out, string(raw))
		} else {
			_ = json.NewEncoder(out).Encode(answer)
		}
	}))
	t.Cleanup(server.Close)
	provider := rig.Provider(t, root(), "terraform-provider-acme")
	w.endpoint = server.URL + "/v1/"
	endpoint := "_CUSTOM_ENDPOINT=" + w.endpoint
	w.Terraform = rig.NewTerraform(t, map[string]string{"acme": provider}, "ACME_SHOP"+endpoint, "ACME_DESK"+endpoint, "ACME_API_KEY=own-key")
	return w
}

// resource configures the one resource acme_shop_KIND.it. Semicolons part its lines.
func (w *world) resource(kind, lines string) *world {
	w.Config(fmt.Sprintf("resource \"acme_shop_%s\" \"it\" {\n%s\n}\n", kind, strings.ReplaceAll(lines, "; ", "\n")))
	return w
}

// apply applies, and fails on a warning that the server holds something else than was planned.
func (w *world) apply() {
	w.t.Helper()
	if out := w.Apply(); strings.Contains(out, "does not hold") || strings.Contains(out, "did not confirm") {
		w.t.Fatalf("the apply warns:\n%s", out)
	}
}

func (w *world) destroy() { w.t.Helper(); w.Run("destroy", "-auto-approve") }

// onServer changes or looks at what a handler holds.
func (w *world) onServer(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

// wantWrites checks the requests other than GET since the last check.
func (w *world) wantWrites(want ...string) {
	w.t.Helper()
	var got []string
	w.onServer(func() { got, w.writes = w.writes, nil })
	rig.Equal(w.t, "the writes", want, got)
}

// things is a collection by name, whose updates keep what they leave out and disregard null.
type things map[string]object

func (all things) serve(req *request) (int, any) {
	name := strings.TrimPrefix(req.path, "things/")
	switch {
	case req.path == "things":
		all[req.body()["name"].(string)] = req.body()
		return http.StatusCreated, req.body()
	case all[name] == nil:
		return http.StatusNotFound, notFound
	case req.Method == http.MethodDelete:
		delete(all, name)
		return http.StatusNoContent, text("")
	case req.Method != http.MethodGet:
		maps.DeleteFunc(req.body(), func(_ string, v any) bool { return v == nil })
		maps.Copy(all[name], req.body())
	}
	return http.StatusOK, all[name]
}
