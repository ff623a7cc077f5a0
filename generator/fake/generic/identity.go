package generic

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file tells one object from another, and chooses the ids that do so.

// addressing lists the placeholders that a read finds an object by.
func addressing(r *model.Resource) []string {
	names := append(mapping.Placeholders(r.Table.Read.Path), r.Table.ReadBy...)
	if r.Table.Nested != nil {
		names = append(names, r.Table.Nested.Identity...)
	}
	return names
}

// locators is addressing, with the ids by which only an update or a delete finds the object.
func (a *API) locators(r *model.Resource) []string {
	names := addressing(r)
	if a.isGoogle() {
		return names
	}
	templates := []string{r.Table.Delete.Path}
	if hook := r.HookIn(&r.Table.Hooks.PreDelete); hook != nil && hook.Builtin == "WithBody" {
		templates = append(templates, fake.AsText(hook.Args[0]))
	}
	for _, call := range r.Table.Calls {
		templates = append(templates, call.Path)
		mapping.Leaves(call.Body, func(leaf any) { templates = append(templates, fake.AsText(leaf)) })
	}
	for _, name := range mapping.Placeholders(strings.Join(templates, " ")) {
		// A fingerprint is an output too, but it changes.
		if f := model.Named(r.Fields, name); f != nil && f.Output && !f.Echo && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// identity returns the addressing values that a body holds.
func identity(r *model.Resource, body fake.Object) values {
	found := values{}
	for _, name := range addressing(r) {
		if f := model.Named(r.Fields, name); f != nil && f.API != "" && fake.Text(body, f.API) != "" {
			found[name] = fake.Text(body, f.API)
		}
	}
	return found
}

// pins reports whether some values are enough to say which object is meant.
func (a *API) pins(r *model.Resource, known values) bool {
	read := addressing(r)
	hasID := slices.ContainsFunc(a.locators(r)[len(read):], func(name string) bool { return known[name] != "" })
	return hasID || !slices.ContainsFunc(read, func(name string) bool { return known[name] == "" })
}

// find returns the objects that a request addresses. An address need not give every value.
func (x *exchange) find(h hit) (found []*instance) {
	for _, in := range x.instances[h.resource] {
		if x.store[in.key] != nil && x.addresses(h, in.values) {
			found = append(found, in)
		}
	}
	return found
}

// addresses reports whether a request is for the object that has some values. A server that respells a
// name knows the object by both spellings.
func (x *exchange) addresses(h hit, own values) bool {
	if own.agree(h.values) {
		return true
	}
	behaviour := x.behaviour(h.resource)
	if len(behaviour) == 0 {
		return false
	}
	respelt := values{}
	for name, text := range own {
		if f := model.Named(h.resource.Fields, name); f != nil && f.API != "" {
			for _, q := range behaviour.Of(f.API) {
				text = q.Spelling(text)
			}
		}
		respelt[name] = text
	}
	return respelt.agree(h.values)
}

// firstID is where the numbers that the server chooses start.
const firstID = 1000

var versionSegment = regexp.MustCompile(`^v\d\w*/$`)

// chooseIDs makes up the parts of the address that the request leaves to the server, and returns their names.
func (x *exchange) chooseIDs(h hit, known values) (chosen []string) {
	r := h.resource
	for _, name := range x.locators(r) {
		if f := model.Named(r.Fields, name); known[name] != "" || f == nil || !x.choosesID(r, f) {
			continue
		}
		id := fmt.Sprint(firstID + x.next())
		version, _, inPath := strings.Cut(mapping.PlainPlaceholders(r.SelfLink), mapping.Piece{Name: name}.String())
		collection, whole := strings.CutPrefix(pathOf(r.Table.Create.Path), version)
		if inPath && whole && (version == "" || versionSegment.MatchString(version)) {
			// The value is the whole path after the version, and ends in the id that the client asked for.
			for _, param := range slices.Sorted(maps.Keys(h.query)) {
				if strings.HasSuffix(strings.ToLower(param), "id") {
					id = cmp.Or(x.Query.Get(param), id)
				}
			}
			if r.Table.Create.Method == http.MethodPatch {
				id = "" // a PATCH goes to the object itself
			}
			id = strings.TrimSuffix(strings.TrimSuffix(known.render(collection), "/")+"/"+id, "/")
		}
		known[name], chosen = id, append(chosen, name)
	}
	return chosen
}

func (x *exchange) choosesID(r *model.Resource, f *model.Field) bool {
	if f.API == "" {
		return f.Output && !x.isGoogle() // only a Location header can give it
	}
	return f.Output || f.Computed || x.behaviour(r).Of(f.API).Joined().Chosen
}

// unanswered returns the chosen ids for which the create's response has no place.
func (x *exchange) unanswered(r *model.Resource, chosen []string) (fields []*model.Field) {
	if x.isGoogle() || r.Table.Operation != nil {
		return nil
	}
	for _, name := range chosen {
		f := model.Named(r.Fields, name)
		// An id that the read does not need can be read.
		if !slices.Contains(addressing(r), name) {
			continue
		}
		path := strings.TrimPrefix(x.wrapper(r)+"."+cmp.Or(f.ReadFrom, f.API), ".")
		if f.API == "" || x.method != nil && x.method.Response.At(path) == nil {
			fields = append(fields, f)
		}
	}
	return fields
}

// location returns the URL of a new object, which has an id of its own in it.
func (x *exchange) location(r *model.Resource, known values, id string) string {
	template := strings.TrimSuffix(pathOf(r.Table.Create.Path), "/") + "/" + mapping.Piece{Name: id}.String()
	for _, address := range []string{r.Table.Delete.Path, r.Table.Read.Path} {
		if slices.Contains(mapping.Placeholders(address), id) {
			template = address
		}
	}
	path := mapping.Rewrite(template, func(p mapping.Piece) string { return url.PathEscape(known[p.Name]) })
	return x.Origin + "/" + x.Request.API + "/" + x.prefix + path
}

// rename moves an object to other values of its address, unless another is there.
func (x *exchange) rename(h hit, in *instance, changes values) *fake.Response {
	r, to := h.resource, in.values.with(changes)
	if maps.Equal(to, in.values) {
		return nil
	}
	path := to.render(pathOf(r.SelfLink))
	if slices.ContainsFunc(x.find(h.at(to.only(addressing(r)))), func(other *instance) bool { return other != in }) {
		return x.Error(http.StatusConflict, "alreadyExists", path+" already exists")
	}
	delete(x.store, in.key)
	if r.Table.Nested == nil {
		x.deleted[x.prefix+in.values.render(pathOf(r.SelfLink))] = true
	}
	delete(x.deleted, x.prefix+path)
	in.key, in.values = x.freeKey(r, path), to
	return nil
}

// freeKey returns the place in the store for an object at a path. Items of a list share their parent's path.
func (x *exchange) freeKey(r *model.Resource, path string) string {
	key := x.Request.API + "/" + path
	if x.store[key] != nil || r.Table.Nested != nil {
		key += fmt.Sprint("#", x.next())
	}
	return key
}
