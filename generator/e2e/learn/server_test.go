package learn_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// This server shares no code with tfloom's fake, so that it can disagree with it.

type object = map[string]any

// kind is one collection, and how it differs from a plain one. A plain one takes a POST, a GET, a DELETE,
// and a PATCH that keeps what it leaves out and clears what is null.
type kind struct {
	// numbered objects get an id from the server. Others go by their name.
	numbered bool
	// repeatStatus, if set, answers a create with the object that has its name already.
	repeatStatus int
	// updateVerb is PATCH unless it is set.
	updateVerb string
	// blanks makes an update forget what it leaves out.
	blanks bool
	// lag is how long an update takes to show.
	lag time.Duration
	// wrapper is the key under which answers have the object.
	wrapper string
	// write may edit a request's body, or refuse it. old is nil in a create.
	write func(old, body object) *refusal
	// show edits a copy of the object for an answer.
	show func(o object, isCreate bool)
	// gone answers the read of an object that is not there. last is what it held, if it ever was.
	gone func(w http.ResponseWriter, last object)
}

type refusal struct {
	status  int
	message string
}

type server struct {
	kinds map[string]kind

	mu sync.Mutex
	// objects and deleted go by path.
	objects, deleted map[string]object
	made             int
}

const token = "dummy-token-of-the-shop"

// serve starts a server, and returns the variables that point the provider at it. It must end up empty.
func serve(t *testing.T, kinds map[string]kind) (env []string) {
	s := &server{kinds: kinds, objects: map[string]object{}, deleted: map[string]object{}}
	listener := httptest.NewServer(s)
	t.Cleanup(func() {
		listener.Close()
		if len(s.objects) > 0 {
			t.Errorf("the server still has %v", slices.Sorted(maps.Keys(s.objects)))
		}
	})
	return []string{"SHOP_SHOP_CUSTOM_ENDPOINT=" + listener.URL + "/", "SHOP_TOKEN=" + token}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

func refuse(w http.ResponseWriter, status int, message string) {
	answer(w, status, object{"message": message})
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := r.URL.Path[1:]
	collection, name, _ := strings.Cut(path, "/")
	k, known := s.kinds[collection]
	body := object{}
	_ = json.NewDecoder(r.Body).Decode(&body) // a read has none
	old := s.objects[path]
	switch {
	case r.Header.Get("Authorization") != "Bearer "+token:
		refuse(w, http.StatusUnauthorized, "who are you?")
	case known && name == "" && r.Method == http.MethodPost:
		s.create(w, k, collection, body)
	case known && name == "":
		s.list(w, k, collection)
	case old == nil && k.gone != nil && r.Method == http.MethodGet:
		k.gone(w, s.deleted[path])
	case old == nil:
		refuse(w, http.StatusNotFound, "not found")
	case r.Method == http.MethodGet:
		answer(w, http.StatusOK, k.wrapped(old, false))
	case r.Method == http.MethodDelete:
		s.deleted[path] = old
		delete(s.objects, path)
		w.WriteHeader(http.StatusNoContent)
	case r.Method == k.updateVerb || r.Method == http.MethodPatch && k.updateVerb == "":
		s.update(w, k, path, body)
	default:
		refuse(w, http.StatusMethodNotAllowed, "no such method")
	}
}

func (s *server) create(w http.ResponseWriter, k kind, collection string, body object) {
	for path, old := range s.objects {
		if k.repeatStatus != 0 && strings.HasPrefix(path, collection+"/") && old["name"] == body["name"] {
			answer(w, k.repeatStatus, k.wrapped(old, true))
			return
		}
	}
	if k.numbered {
		s.made++
		body["id"] = s.made
	}
	if k.refuses(w, nil, body) {
		return
	}
	if s.objects[pathOf(collection, body)] != nil {
		refuse(w, http.StatusConflict, "it exists")
		return
	}
	s.objects[pathOf(collection, body)] = body
	answer(w, http.StatusCreated, k.wrapped(body, true))
}

func pathOf(collection string, o object) string {
	if o["id"] != nil {
		return fmt.Sprint(collection, "/", o["id"])
	}
	return fmt.Sprint(collection, "/", o["name"])
}

func (s *server) update(w http.ResponseWriter, k kind, path string, body object) {
	old := s.objects[path]
	if k.refuses(w, old, body) {
		return
	}
	next := maps.Clone(old)
	if k.blanks {
		next = object{"id": old["id"], "name": old["name"]}
	}
	maps.Copy(next, body)
	maps.DeleteFunc(next, func(_ string, v any) bool { return v == nil })
	store := func() {
		if collection, _, _ := strings.Cut(path, "/"); s.objects[path] != nil {
			delete(s.objects, path)
			s.objects[pathOf(collection, next)] = next
		}
	}
	if k.lag == 0 {
		store()
		answer(w, http.StatusOK, k.wrapped(next, false))
		return
	}
	time.AfterFunc(k.lag, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		store()
	})
	w.WriteHeader(http.StatusNoContent)
}

func (s *server) list(w http.ResponseWriter, k kind, collection string) {
	items := []object{}
	for _, path := range slices.Sorted(maps.Keys(s.objects)) {
		if strings.HasPrefix(path, collection+"/") {
			items = append(items, k.shown(s.objects[path], false))
		}
	}
	answer(w, http.StatusOK, object{"results": items})
}

func (k kind) refuses(w http.ResponseWriter, old, body object) bool {
	if k.write == nil {
		return false
	}
	why := k.write(old, body)
	if why != nil {
		refuse(w, why.status, why.message)
	}
	return why != nil
}

func (k kind) shown(o object, isCreate bool) object {
	o = maps.Clone(o)
	if k.show != nil {
		k.show(o, isCreate)
	}
	return o
}

func (k kind) wrapped(o object, isCreate bool) object {
	if k.wrapper == "" {
		return k.shown(o, isCreate)
	}
	return object{k.wrapper: k.shown(o, isCreate), "ok": true}
}
