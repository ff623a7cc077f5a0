package faults_test

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/faults"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

type object = map[string]any

// store is a server of objects whose behaviour a test can change.
type store struct {
	mu      sync.Mutex
	objects map[string]object // by escaped path
	// writes has the method, path and body of each request but a GET.
	writes []string
	// first may answer a request before the store does, and then returns true.
	first func(w http.ResponseWriter, req *http.Request, body object) bool
	// created may add to a create's answer, and patch replaces the merging of an update.
	created func(stored, answer object)
	patch   func(stored, body object)
}

// newStore returns an empty store, which the test may change before it runs Terraform.
func newStore(t *testing.T, env ...string) (*store, *rig.Terraform) {
	s := &store{objects: map[string]object{}, created: func(_, _ object) {}, patch: maps.Copy[object, object]}
	return s, faults.Workspace(t, provider(t), s, env...)
}

// edit changes or reads the store between requests.
func (s *store) edit(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
}

func reply(w http.ResponseWriter, status int, body any) bool {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
	return true
}

func (s *store) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, _ := io.ReadAll(req.Body)
	var body object
	_ = json.Unmarshal(data, &body)
	path := strings.TrimPrefix(req.URL.EscapedPath(), "/v1/")
	if req.Method != http.MethodGet {
		s.writes = append(s.writes, strings.TrimSpace(req.Method+" "+path+" "+string(data)))
	}
	if s.first != nil && s.first(w, req, body) {
		return
	}
	stored := s.objects[path]
	switch {
	case req.Method == http.MethodPost:
		name, named := body["name"].(string)
		if !named {
			name, body["id"] = "7", 7
		}
		s.objects[path+"/"+url.PathEscape(name)], stored = body, maps.Clone(body)
		s.created(body, stored)
	case stored == nil:
		reply(w, http.StatusNotFound, object{"message": "no such object"})
		return
	case req.Method == http.MethodDelete:
		delete(s.objects, path)
	case req.Method != http.MethodGet:
		s.patch(stored, body)
	}
	reply(w, http.StatusOK, stored)
}
