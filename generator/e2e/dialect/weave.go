// Package dialect proves Magic Modules' dialect under real Terraform, on a made-up product that
// uses each feature. This file is the product's API, which conformance tests use too.
package dialect

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// API serves any collection: a create takes its name from ?id, or else gets a number. Looms answer
// with operations that take two polls, and threads show only at the second read.
type API struct {
	serial int
	// unseen counts the reads that an object still misses.
	unseen map[string]int
}

var notFound = fake.Error(http.StatusNotFound, "notFound", "there is no such object")

func (a *API) next() string { a.serial++; return strconv.Itoa(a.serial) }

// Serve answers one request.
func (a *API) Serve(store fake.Store, req *fake.Request) *fake.Response {
	_, path, _ := strings.Cut(req.Path, "/")
	path, method, _ := strings.Cut(path, ":")
	key := req.API + "/" + path
	object, isCollection := store[key], strings.Count(path, "/")%2 == 0
	switch {
	case isCollection && req.Method == http.MethodGet:
		return list(store, key, req.Query.Get("pageToken"))
	case isCollection:
		return a.create(store, req, path)
	case object == nil:
		return notFound
	case strings.HasSuffix(method, "IamPolicy"):
		return a.policy(store, req, key, method)
	case req.Method == http.MethodGet && a.unseen[key] > 0:
		if a.unseen[key]--; strings.HasPrefix(path, "operations/") {
			return fake.OK(fake.Object{"name": path})
		}
		return notFound
	case req.Method == http.MethodGet:
		return fake.OK(object)
	case req.Method == http.MethodDelete:
		delete(store, key)
		delete(store, key+":policy")
		return a.done(store, req, path, fake.Object{})
	case method == "setLamp":
		object["lamp"] = req.Body
	case object["etag"] != nil && req.Body["etag"] != object["etag"] && req.Method != http.MethodPut:
		return fake.Error(http.StatusPreconditionFailed, "conditionNotMet", "the etag is stale")
	case req.Method == http.MethodPut:
		object = req.Body
	case req.Query.Has("updateMask"):
		for _, masked := range strings.Split(req.Query.Get("updateMask"), ",") {
			fake.Set(object, masked, fake.At(req.Body, masked))
		}
	default:
		maps.Copy(object, req.Body)
	}
	return a.save(store, req, path, object)
}

func (a *API) create(store fake.Store, req *fake.Request, collection string) *fake.Response {
	path := collection + "/" + req.Query.Get("id")
	if !req.Query.Has("id") {
		path += a.next()
		a.hide(req.API + "/" + path)
	} else if req.Body["maker"] == nil {
		req.Body["maker"] = "Jacquard"
	}
	if store[req.API+"/"+path] != nil {
		return fake.Error(http.StatusConflict, "alreadyExists", "the object exists")
	}
	return a.save(store, req, path, req.Body)
}

func (a *API) hide(key string) {
	if a.unseen == nil {
		a.unseen = map[string]int{}
	}
	a.unseen[key] = 1
}

// save stores an object as Google's APIs give it back: without secrets, nulls and false, and with
// a 64-bit number as text.
func (a *API) save(store fake.Store, req *fake.Request, path string, object fake.Object) *fake.Response {
	maps.DeleteFunc(object, func(key string, v any) bool { return key == "password" || key == "hint" || v == nil || v == false })
	if picks, ok := object["picks"].(json.Number); ok {
		object["picks"] = picks.String()
	}
	if object["name"] = path; strings.Contains(path, "/looms/") {
		object["etag"] = "e" + a.next()
	}
	store[req.API+"/"+path] = object
	return a.done(store, req, path, object)
}

func (a *API) done(store fake.Store, req *fake.Request, path string, response fake.Object) *fake.Response {
	if !strings.Contains(path, "/looms/") {
		return fake.OK(response)
	}
	name := "operations/" + a.next()
	store[req.API+"/"+name] = fake.Object{"name": name, "done": true, "response": fake.Clone(response)}
	a.hide(req.API + "/" + name)
	return fake.OK(fake.Object{"name": name})
}

// list gives one object a page.
func list(store fake.Store, collection, after string) *fake.Response {
	for _, key := range slices.Sorted(maps.Keys(store)) {
		if strings.HasPrefix(key, collection+"/") && !strings.Contains(key, ":") && key > after {
			return fake.OK(fake.Object{fake.LastSegment(collection): []any{store[key]}, "nextPageToken": key})
		}
	}
	return fake.OK(fake.Object{})
}

// policy keeps an object's policy under its key and ":policy". Conditions need version 3 both ways.
func (a *API) policy(store fake.Store, req *fake.Request, key, method string) *fake.Response {
	key += ":policy"
	if store[key] == nil {
		store[key] = fake.Object{"etag": "p0"}
	}
	written := fake.Child(req.Body, "policy")
	versions := []string{req.Query.Get("options.requestedPolicyVersion"), fake.Text(req.Body, "options.requestedPolicyVersion"), fake.Text(written, "version")}
	switch {
	case !slices.Contains(versions, "3"):
		return fake.Error(http.StatusBadRequest, "badRequest", "the policy version must be 3")
	case method == "getIamPolicy":
	case written["etag"] != store[key]["etag"]:
		return fake.Error(http.StatusConflict, "aborted", "the policy has changed")
	default:
		written["etag"], store[key] = "p"+a.next(), written
	}
	return fake.OK(store[key])
}
