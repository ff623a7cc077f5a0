package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// editsApart reports whether an update has a body of its own kind, unlike the create's or the object.
func (d *resourceDraft) editsApart() bool {
	if d.update == nil || d.update == d.create {
		return false
	}
	wrapper, body := unwrap(d.update.Request, d.object)
	_, created := unwrap(d.create.Request, d.object)
	sameKeys := slices.Equal(keysOf(body), keysOf(created)) && body.Name == ""
	return wrapper != "" || !sameName(body, d.object) && !sameName(body, created) && !sameKeys
}

// editable returns the schema of a top-level key that an update takes, or nil.
func (d *resourceDraft) editable(key string) *discovery.Schema {
	if d.update == nil {
		return nil
	}
	_, body := unwrap(d.update.Request, d.object)
	if property := body.Properties[key]; property != nil && !property.ReadOnly {
		return property
	}
	return nil
}

// renames reports whether an update can change a field of the address. A body that is made for
// updates has the field for that reason, while the object's own has it anyway.
func (d *resourceDraft) renames(key string) bool {
	return !d.google && d.editsApart() && d.editable(key) != nil
}

// instruction matches the keys of an update that are not fields of the object.
var instruction = regexp.MustCompile(`^(new_|old_|update_mask$)`)

// addEditOnly makes the fields that only an update takes settable. They are sent just after the create.
func (d *resourceDraft) addEditOnly() {
	if d.google || !d.editsApart() {
		return // Google's update requests have keys of their own, which are not the object's
	}
	settable := *d.views.create
	settable.Properties = map[string]*discovery.Schema{}
	maps.Copy(settable.Properties, d.views.create.Properties)
	d.editOnly = map[string]bool{}
	_, body := unwrap(d.update.Request, d.object)
	for _, key := range keysOf(body) {
		name := api.Snake(key)
		inAddress := d.tied[key] || d.taken[name] || name == "id"
		instructs := d.object.Properties[key] == nil && instruction.MatchString(name)
		if d.editable(key) != nil && settable.Properties[key] == nil && !inAddress && !instructs {
			optional := *body.Properties[key]
			optional.Required = false
			settable.Properties[key], d.editOnly[key] = &optional, true
		}
	}
	d.views.create = &settable
}

func keyOf(field entry) string { return cmp.Or(field.get("api_name"), field.get("name")) }

// carries reports whether the update can change a top-level field.
func (d *resourceDraft) carries(field entry) bool {
	return field.get("output") == "" && field.get("immutable") == "" && d.editable(keyOf(field)) != nil
}

// updates writes how the resource is updated, and returns what to do to each top-level field.
func (d *resourceDraft) updates() func(field entry) {
	if d.update == nil {
		d.def.todo("The API has no general update, so every change replaces the resource. update_calls can use its other methods.")
		d.def.set("immutable", true)
		return func(entry) {}
	}
	address := d.template(d.update.Path)
	if address == d.selfLink {
		address = ""
	}
	if d.editsApart() {
		d.def.set("immutable", true)
		return d.namedCalls(address)
	}
	d.def.set("update_url", address).set("update_verb", d.update.Verb).set("update_mask", d.update.Query["updateMask"] != nil)
	return func(field entry) {
		field.insert("immutable", field.get("output") == "" && field.get("immutable") == "" && !d.carries(field))
	}
}

// namedCalls serves an update whose body has a shape of its own. One that holds its own mask needs a
// call for each field.
func (d *resourceDraft) namedCalls(address string) func(field entry) {
	wrapper, body := unwrap(d.update.Request, d.object)
	masked := d.update.Request.Properties["updateMask"] != nil
	// PUT replaces the object, and a required key goes with every change, so the fields travel together.
	together := d.update.Verb == http.MethodPut ||
		slices.ContainsFunc(keysOf(body), func(key string) bool { return body.Properties[key].Required })
	newCall := func(name string) entry {
		call := newEntry().set("name", name).set("url", address).set("verb", d.update.Verb)
		d.calls = append(d.calls, call)
		return call
	}
	return func(field entry) {
		if !d.carries(field) {
			return
		}
		key, update := keyOf(field), newEntry()
		update.Style = yaml.FlowStyle
		if masked {
			name := "set_" + api.Snake(field.get("name"))
			newCall(name).set("body", newEntry().set("updateMask", key))
			update.set("call", name).set("as", strings.TrimPrefix(wrapper+"."+key, "."))
		} else {
			if len(d.calls) == 0 {
				newCall("edit").set("wrapper", wrapper)
			}
			update.set("call", "edit")
			if together {
				update.set("group", "all")
			}
		}
		if d.editOnly[key] && field.get("ignore_read") == "" {
			// The server may start such a field with a value of its own, which is no drift.
			field.insert("default_from_api", assumedTrue())
		}
		field.insert("ignore_write", d.editOnly[key])
		field.insert("update", update.set("after_create", d.editOnly[key]))
	}
}

// checkRequired notes each key that a named call requires and no field gives it.
func (d *resourceDraft) checkRequired(fields []entry) {
	if len(d.calls) == 0 || d.google {
		return
	}
	_, body := unwrap(d.update.Request, d.object)
	for _, key := range keysOf(body) {
		sent := slices.ContainsFunc(fields, func(field entry) bool { return keyOf(field) == key && d.carries(field) })
		if s := d.editable(key); s != nil && s.Required && !sent {
			d.def.todo("The update requires %s, which no field sends. Put it in the call's body.", key)
		}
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
		if m == nil || m.Request == nil || call.FromCurrent || len(call.Body) > 0 && mapping.Placeholders(fmt.Sprint(call.Body)) == nil {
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
