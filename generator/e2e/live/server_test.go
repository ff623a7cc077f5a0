//go:build unix

package live_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const token = "s3cret-of-the-desk-0123456789"

type object = map[string]any

// desk is a small API that shares no code with tfloom. It keeps objects by their paths, and shows its
// caller's credentials in its errors and objects, as a careless server does.
type desk struct {
	url     string
	writing atomic.Int32

	mu      sync.Mutex
	objects map[string]object
	numbers int
	// writes has the method, path and body of each write.
	writes     []string
	overlapped bool
	// onWrite is called after a write has taken effect, and before it is answered.
	onWrite func(write string)
}

// bystanders are other people's objects.
func bystanders() map[string]object {
	return map[string]object{
		"widgets/bystander": {"name": "bystander", "title": "theirs"},
		"tickets/1":         {"number": 1, "parent": 1, "title": "theirs"},
		"settings":          {"title": "theirs"},
	}
}

func startDesk(t *testing.T) *desk {
	d := &desk{objects: bystanders(), numbers: 1}
	server := httptest.NewServer(d)
	t.Cleanup(server.Close)
	d.url = server.URL + "/v1/"
	return d
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body object
	_ = json.NewDecoder(r.Body).Decode(&body) // a request need have none
	at, isWrite := strings.TrimPrefix(r.URL.Path, "/v1/"), r.Method != http.MethodGet
	write := fmt.Sprint(r.Method, " ", at, " ", body)
	overlaps := false
	if isWrite {
		overlaps = d.writing.Add(1) > 1
		time.Sleep(time.Millisecond) // so that another has time to overlap
		d.writing.Add(-1)
	}
	d.mu.Lock()
	status, answer := http.StatusUnauthorized, any(nil)
	if r.Header.Get("Authorization") == "Bearer "+token {
		status, answer = d.answer(r.Method, at, body)
	}
	if status >= http.StatusBadRequest {
		answer = object{"message": http.StatusText(status) + " for " + r.Header.Get("Authorization")}
	}
	data, _ := json.Marshal(answer)
	if isWrite {
		d.writes, d.overlapped = append(d.writes, write), d.overlapped || overlaps
	}
	onWrite := d.onWrite
	d.mu.Unlock()
	if isWrite && onWrite != nil {
		onWrite(write)
	}
	w.WriteHeader(status)
	_, _ = w.Write(data)
}

func (d *desk) answer(method, at string, body object) (int, any) {
	stored := d.objects[at]
	isCollection := slices.Contains([]string{"widgets", "tickets", "notes", "blankers", "keepers", "stamps", "boards"}, path.Base(at))
	switch {
	case at == "adoptions" && method == http.MethodPost:
		return http.StatusOK, d.objects["tickets/1"]
	case at == "jobs" && method == http.MethodPost:
		d.create(at, body)
		return http.StatusOK, object{"name": fmt.Sprint(d.numbers), "done": false}
	case path.Dir(at) == "operations":
		return http.StatusOK, object{"name": path.Base(at), "done": true, "response": d.objects["jobs/"+path.Base(at)]}
	case isCollection && method == http.MethodPost:
		return d.create(at, body)
	case isCollection && method == http.MethodGet:
		return http.StatusOK, d.under(at)
	case stored == nil:
		return http.StatusNotFound, nil
	case method == http.MethodPatch:
		return d.update(at, stored, body)
	case method == http.MethodDelete && len(d.under(at+"/notes")) > 0:
		return http.StatusConflict, nil
	case method == http.MethodDelete:
		delete(d.objects, at)
		return http.StatusOK, object{}
	}
	return http.StatusOK, stored
}

func (d *desk) under(collection string) []object {
	found := []object{}
	for at, o := range d.objects {
		if path.Dir(at) == collection {
			found = append(found, o)
		}
	}
	return found
}

var defaults = map[string]object{"widgets": {"size": "MEDIUM"}, "keepers": {"colour": "grey"}, "tickets": {"parent": 1}}

func (d *desk) create(collection string, body object) (int, any) {
	made := object{"madeWith": token}
	maps.Copy(made, defaults[collection])
	maps.Copy(made, body)
	delete(made, "hint")
	name := made["name"]
	if strings.HasPrefix(collection, "tickets") || collection == "jobs" {
		d.numbers++
		name, made["number"] = d.numbers, d.numbers
	}
	at := fmt.Sprint(collection, "/", name)
	if name == nil || d.objects[at] != nil || made["owner"] == "nobody" {
		return http.StatusConflict, nil
	}
	d.objects[at] = made
	return http.StatusCreated, made
}

func (d *desk) update(at string, stored, body object) (int, any) {
	collection := path.Dir(at)
	if collection == "blankers" {
		delete(stored, "title")
		delete(stored, "owner")
	}
	for key, v := range body {
		switch {
		case key == "hint", key == "name", key == "number":
		case key == "newName":
			delete(d.objects, at)
			stored["name"], d.objects[fmt.Sprint(collection, "/", v)] = v, stored
		case v != nil && v != "":
			stored[key] = v
		case collection != "keepers":
			stored[key] = defaults[collection][key]
		}
	}
	return http.StatusOK, stored
}

// when calls a function at the nth write that starts with some text.
func (d *desk) when(n int32, start string, do func()) {
	var count atomic.Int32
	d.mu.Lock()
	defer d.mu.Unlock()
	d.onWrite = func(write string) {
		if strings.HasPrefix(write, start) && count.Add(1) == n {
			do()
		}
	}
}

func (d *desk) log() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.writes)
}

func (d *desk) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.objects)
}

func (d *desk) put(at string, o object) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.objects[at] = o
}

// wantOnly checks that the server has these objects, and no others.
func (d *desk) wantOnly(t *testing.T, want map[string]object) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if diff := cmp.Diff(want, d.objects); diff != "" {
		t.Errorf("the server's objects (-want +got):\n%s", diff)
	}
}

// wantBystandersUntouched checks that no write was even sent to other people's objects.
func (d *desk) wantBystandersUntouched(t *testing.T) {
	t.Helper()
	for _, write := range d.log() {
		for at := range bystanders() {
			if to := strings.Fields(write)[1]; to == at || strings.HasPrefix(to, at+"/") {
				t.Errorf("someone else's object was sent %s", write)
			}
		}
	}
}
