package sweep

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Object is a JSON object.
type Object = map[string]any

// style says how a collection behaves.
type style struct {
	serverNames bool
	secret      bool // a create's answer has a key that no read shows
	silent      bool // a write's answer has no body
	operations  bool
	late        bool // a write takes effect a while after its answer
	staged      bool // the object has a status, and comes in an envelope
	located     bool // a write's answer is plain text, and a create's names the object in Location
	paged       bool // the list is a bare array, whose pages are linked by a header
}

var styles = map[string]style{
	"plains":    {},
	"keyeds":    {silent: true},
	"numbereds": {serverNames: true, secret: true},
	"tokeneds":  {serverNames: true},
	"slows":     {operations: true, late: true},
	"jobs":      {serverNames: true, secret: true, operations: true, late: true},
	"polleds":   {late: true},
	"stageds":   {staged: true},
	"entries":   {serverNames: true},
	"locateds":  {serverNames: true, located: true},
	"pageds":    {paged: true},
}

// workTime is how long the server takes over what it does not do at once.
const workTime = 400 * time.Millisecond

// API is a server for the resources in testdata. It is written from their descriptions and shares
// no code with the runtime. Reads change nothing in it.
type API struct {
	// Vendor picks the form of errors.
	Vendor string
	// Objects has everything that the server holds, by path.
	Objects map[string]Object
	// Made counts the objects that requests have made.
	Made int

	serial     int
	operations map[string]operation
	answered   map[string]answer // by idempotency token
	work       []work
}

type operation struct {
	done     time.Time
	response Object
}

// work is an effect that is yet to come. With no object, it removes the path.
type work struct {
	due    time.Time
	path   string
	object Object
}

type answer struct {
	status int
	header http.Header
	body   string
}

// NewAPI returns a server in which each collection, list and policy has something of someone else's.
func NewAPI(vendor string) *API {
	a := &API{Vendor: vendor, Objects: map[string]Object{}, operations: map[string]operation{}, answered: map[string]answer{}}
	for collection := range styles {
		a.Objects[collection+"/0"] = Object{"name": "0", "size": "theirs", "color": "theirs", "status": "ACTIVE"}
	}
	a.Objects["pageds/1"] = Object{"name": "1", "size": "theirs"}
	a.Objects["racks/r"] = Object{"name": "r", "items": []any{Object{"name": "0", "size": "theirs"}}}
	a.Objects["plains/0:policy"] = Object{"etag": "e0", "bindings": []any{Object{"role": "roles/owner", "members": []any{"user:0@example.com"}}}}
	a.Objects["setting"] = Object{"size": "default"}
	return a
}

// Settle lets the server finish what it has begun.
func (a *API) Settle() {
	time.Sleep(workTime)
	a.catchUp()
}

// Clone copies a server that has settled.
func (a *API) Clone() *API {
	b := *a
	b.Objects, b.operations, b.answered = copyOf(a.Objects), maps.Clone(a.operations), maps.Clone(a.answered)
	return &b
}

func copyOf[T any](v T) (copied T) {
	_ = json.Unmarshal([]byte(toJSON(v)), &copied) // it is JSON
	return copied
}

func toJSON(v any) string {
	text, _ := json.Marshal(v) // only plain values are given
	return string(text)
}

func (a *API) catchUp() {
	for len(a.work) > 0 && !a.work[0].due.After(time.Now()) {
		a.store(a.work[0].path, a.work[0].object)
		a.work = a.work[1:]
	}
}

func (a *API) store(path string, object Object) {
	if object == nil {
		delete(a.Objects, path)
	} else {
		a.Objects[path] = object
	}
}

func (a *API) later(path string, object Object) {
	a.work = append(a.work, work{time.Now().Add(workTime), path, object})
}

func (a *API) next() string {
	a.serial++
	return strconv.Itoa(a.serial)
}

func ok(body any) answer { return answer{status: http.StatusOK, body: toJSON(body)} }

// refuse answers with an error in the vendor's form.
func (a *API) refuse(status int, message string) answer {
	switch a.Vendor {
	case "google":
		return answer{status: status, body: toJSON(Object{"error": Object{"code": status, "message": message}})}
	case "aws":
		header := http.Header{"X-Amzn-Errortype": {strings.ReplaceAll(http.StatusText(status), " ", "") + "Exception"}}
		return answer{status, header, toJSON(Object{"message": message})}
	}
	return answer{status: status, body: toJSON(Object{"message": message})}
}

func (a *API) serve(req *http.Request, data []byte) answer {
	a.catchUp()
	var body Object
	_ = json.Unmarshal(data, &body) // a request may have none
	path, method, _ := strings.Cut(strings.TrimPrefix(req.URL.Path, "/v1/"), ":")
	collection, _, isMember := strings.Cut(path, "/")
	switch {
	case strings.HasSuffix(method, "IamPolicy"):
		return a.policy(path, method, body)
	case collection == "operations":
		return a.operation(path)
	case collection == "racks" || collection == "setting":
		if req.Method != http.MethodGet {
			maps.Copy(a.Objects[path], body)
		}
		return ok(a.Objects[path])
	case !isMember && req.Method == http.MethodGet:
		return a.list(collection, req.URL.Query().Get("pageToken"))
	case !isMember:
		return a.createOnce(collection, body, req.URL.Query().Get("requestId"))
	case collection == "keyeds" && req.Method == http.MethodPut:
		return a.save(collection, path, body)
	}
	object := maps.Clone(a.Objects[path])
	switch {
	case object == nil:
		return a.refuse(http.StatusNotFound, "there is no such object")
	case req.Method == http.MethodGet:
		return ok(shown(collection, object))
	case req.Method == http.MethodDelete:
		return a.remove(collection, path, object)
	case method == "rename":
		return a.rename(collection, path, object, fmt.Sprint(body["name"]))
	}
	maps.Copy(object, body)
	return a.save(collection, path, object)
}

// shown returns an object as a read gives it.
func shown(collection string, object Object) Object {
	object = maps.Clone(object)
	delete(object, "password")
	delete(object, "key")
	if styles[collection].staged {
		return Object{"staged": object}
	}
	return object
}

// list gives one object a page.
func (a *API) list(collection, after string) answer {
	page := Object{}
	for _, path := range slices.Sorted(maps.Keys(a.Objects)) {
		if !strings.HasPrefix(path, collection+"/") || path <= after {
			continue
		}
		if page[collection] != nil {
			page["nextPageToken"] = after
			break
		}
		page[collection], after = []any{shown(collection, a.Objects[path])}, path
	}
	if !styles[collection].paged {
		return ok(page)
	}
	items, _ := page[collection].([]any)
	bare := ok(append([]any{}, items...))
	if page["nextPageToken"] != nil {
		bare.header = http.Header{"Link": {fmt.Sprintf(`<?pageToken=%s>; rel="next"`, after)}}
	}
	return bare
}

func (a *API) createOnce(collection string, object Object, token string) answer {
	if first, repeated := a.answered[token]; repeated && token != "" {
		return first
	}
	if styles[collection].serverNames {
		object["name"] = a.next()
	}
	path := fmt.Sprint(collection, "/", object["name"])
	if a.taken(path) {
		return a.refuse(http.StatusConflict, "the object already exists")
	}
	created := a.save(collection, path, object)
	if styles[collection].located {
		created.header = http.Header{"Location": {"/v1/" + path}}
	}
	a.answered[token] = created
	return created
}

func (a *API) taken(path string) bool {
	return a.Objects[path] != nil || slices.ContainsFunc(a.work, func(w work) bool { return w.path == path && w.object != nil })
}

// save creates or replaces an object.
func (a *API) save(collection, path string, object Object) answer {
	st, isNew := styles[collection], a.Objects[path] == nil
	if isNew {
		a.Made++
		object["serial"] = a.next()
	}
	if isNew && st.staged {
		ready := maps.Clone(object)
		object["status"], ready["status"] = "CREATING", "ACTIVE"
		a.later(path, ready)
	}
	response := shown(collection, object)
	if isNew && st.secret {
		object["key"] = "key-" + a.next()
		response["key"] = object["key"]
	}
	a.write(collection, path, object)
	return a.finish(collection, response)
}

// rename overwrites what has the new name, as some servers do.
func (a *API) rename(collection, path string, object Object, name string) answer {
	object["name"] = name
	a.write(collection, path, nil)
	a.write(collection, collection+"/"+name, object)
	return a.finish(collection, shown(collection, object))
}

func (a *API) remove(collection, path string, object Object) answer {
	if styles[collection].staged {
		object["status"] = "DELETING"
		a.work = slices.DeleteFunc(a.work, func(w work) bool { return w.path == path })
		a.store(path, object)
		a.later(path, nil)
		return ok(shown(collection, object))
	}
	a.write(collection, path, nil)
	return a.finish(collection, Object{})
}

func (a *API) write(collection, path string, object Object) {
	if styles[collection].late {
		a.later(path, object)
	} else {
		a.store(path, object)
	}
}

func (a *API) finish(collection string, response Object) answer {
	switch st := styles[collection]; {
	case st.silent:
		return answer{status: http.StatusNoContent}
	case st.located:
		return answer{status: http.StatusOK, body: "Done"}
	case st.operations:
		name := "operations/op" + a.next()
		a.operations[name] = operation{time.Now().Add(workTime), response}
		return ok(Object{"name": name})
	}
	return ok(response)
}

func (a *API) operation(name string) answer {
	op, known := a.operations[name]
	switch {
	case !known:
		return a.refuse(http.StatusNotFound, "there is no such operation")
	case op.done.After(time.Now()):
		return ok(Object{"name": name})
	}
	return ok(Object{"name": name, "done": true, "response": op.response})
}

// policy reads or writes a policy. As with Google's, a write without an etag overwrites whatever is there.
func (a *API) policy(path, method string, body Object) answer {
	held := a.Objects[path+":policy"]
	if method == "getIamPolicy" {
		return ok(held)
	}
	written := body["policy"].(Object)
	if written["etag"] != nil && written["etag"] != held["etag"] {
		return a.refuse(http.StatusConflict, "the policy has changed")
	}
	written["etag"] = "e" + a.next()
	a.Objects[path+":policy"] = written
	return ok(written)
}
