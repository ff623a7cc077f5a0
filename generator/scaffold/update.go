package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// updates writes how the resource is updated, and returns what to do to each top-level field.
func (d *resourceDraft) updates() func(field entry) {
	if d.update == nil {
		d.def.todo("The API has no general update, so every change replaces the resource. update_calls can use its other methods.")
		d.def.set("immutable", true)
		return func(entry) {}
	}
	wrapper, body := unwrap(d.update.Request, d.object)
	keyOf := func(field entry) string { return cmp.Or(field.get("api_name"), field.get("name")) }
	carries := func(field entry) bool {
		property := body.Properties[keyOf(field)]
		return field.get("output") == "" && field.get("immutable") == "" && property != nil && !property.ReadOnly
	}
	if wrapper == "" && (body.Name == d.object.Name || body.Name == d.views.create.Name) {
		d.def.set("update_verb", d.update.Verb).set("update_mask", d.update.Query["updateMask"] != nil)
		return func(field entry) {
			field.insert("immutable", field.get("output") == "" && field.get("immutable") == "" && !carries(field))
		}
	}

	// A body of another shape needs a named call, and one that holds its own mask a call for each field.
	d.def.set("immutable", true)
	masked := d.update.Request.Properties["updateMask"] != nil
	return func(field entry) {
		if !carries(field) {
			return
		}
		update, call := newEntry(), newEntry()
		update.Style = yaml.FlowStyle
		switch {
		case masked:
			name := "set_" + api.Snake(field.get("name"))
			update.set("call", name).set("as", strings.TrimPrefix(wrapper+"."+keyOf(field), "."))
			d.calls = append(d.calls, call.set("name", name).set("verb", d.update.Verb).set("body", newEntry().set("updateMask", keyOf(field))))
		case len(d.calls) == 0:
			d.calls = append(d.calls, call.set("name", "edit").set("verb", d.update.Verb).set("wrapper", wrapper))
			fallthrough
		default:
			// PUT replaces the object, so its fields travel together.
			if update.set("call", "edit"); d.update.Verb == http.MethodPut {
				update.set("group", "all")
			}
		}
		field.insert("update", update)
	}
}

// waits recognises Google's three kinds of operation.
func (d *resourceDraft) waits() {
	var actions []string
	var operation *discovery.Schema
	for i, m := range []*discovery.Method{d.create, d.update, d.remove} {
		if m != nil && m.Response != nil && strings.HasSuffix(m.Response.Name, "Operation") && m.Response.Name != d.object.Name {
			actions, operation = append(actions, []string{"create", "update", "delete"}[i]), m.Response
		}
	}
	style := ""
	switch {
	case operation == nil:
		d.def.set("async", newEntry().set("actions", []string{}))
		return
	case operation.Properties["done"] != nil:
		style = "standard"
	case operation.Properties["httpErrorStatusCode"] != nil:
		style = "compute"
	case operation.Properties["statusMessage"] != nil && operation.Properties["status"] != nil:
		style = "gke"
	default:
		d.def.todo("Writes return an operation of an unknown kind. Describe it under async.operation with base_url, status, done and errors.")
		return
	}
	d.def.set("async", newEntry().set("actions", actions).set("operation", newEntry().set("style", style)))
}

// route gives a field that no request would carry the named call whose body has a place for it.
func route(doc *Document, r *model.Resource, parent *model.Field, key string, s *discovery.Schema, field entry) {
	for at := parent; at != nil; at = at.Parent {
		if len(at.Update) > 0 || at.Call != "" || at.Def != nil && at.Def.Immutable {
			return
		}
	}
	if !r.Def.Immutable || field.get("output") != "" || field.get("immutable") != "" {
		return
	}
	for _, call := range r.Table.Calls {
		m := doc.method(call.Method, r.Product.Table.BaseURL, call.Path)
		if m == nil || m.Request == nil || call.FromCurrent || len(call.Body) > 0 && !strings.Contains(fmt.Sprint(call.Body), "{{") {
			continue
		}
		body := m.Request
		if call.Wrapper != "" {
			body = body.At(call.Wrapper)
		}
		if body == nil {
			continue
		}
		for _, as := range slices.Sorted(maps.Keys(body.Properties)) {
			if member := body.Properties[as]; (as == key || as == "desired"+api.Pascal(key)) && member.Type == s.Type && member.Name == s.Name {
				update := newEntry().set("call", call.Name)
				if update.Style = yaml.FlowStyle; as != key {
					update.set("as", as)
				}
				field.insert("update", update)
				return
			}
		}
	}
	field.todo("No update call has a place for %s, so a change replaces the resource. If the server has a default, add server_default.", key)
}
