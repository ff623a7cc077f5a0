package scaffold

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// binding is a parameter of some path, and the placeholder that fills it.
type binding struct {
	pathParameter
	placeholder string
}

func placeholderOf(name string) string { return mapping.Piece{Name: api.Snake(name)}.String() }

// addresses writes the paths, and drafts the fields that fill them.
func (d *resourceDraft) addresses() {
	own := pathParameters(d.own)
	parents := own
	if !d.isSingleton() {
		parents = own[:len(own)-1]
	}
	for _, p := range parents {
		d.bindings = append(d.bindings, binding{p, d.parent(p)})
	}
	query, naming := d.createQuery()
	if naming != "" && d.views.property("name").read != nil {
		d.views.create = without(d.views.create, "name")
	}
	if !d.isSingleton() {
		last := own[len(own)-1]
		if d.ownPlaceholder = naming; naming == "" {
			d.ownPlaceholder = d.ownField(last.name)
		}
		d.bindings = append(d.bindings, binding{last, d.ownPlaceholder})
	}

	self, create := d.template(d.own), d.template(d.create.Path)
	base := create
	if d.createsInPlace() && !d.isSingleton() {
		base = parentOf(self)
	}
	d.selfLink = self
	if d.list != nil {
		d.selfLink = d.template(d.read.Path)
	}
	d.def.set("base_url", base).set("self_link", d.selfLink)

	usual := base
	if d.create.Verb != http.MethodPost {
		d.def.set("create_verb", d.create.Verb)
		usual = d.selfLink
	}
	if create = withQuery(create, query); create != usual {
		d.def.set("create_url", create)
	}
	d.deletion()
	if d.list != nil {
		d.def.set("id_format", self)
		d.nestedQuery()
	}
	d.def.set("import_format", []string{d.importFormat(self, base)})
}

func withQuery(path string, query []string) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + strings.Join(query, "&")
}

// template turns a method's path into a definition's.
func (d *resourceDraft) template(path string) string {
	filled := fill(path, func(p pathParameter) string {
		// The same place in another path is surer than the same name.
		i := slices.IndexFunc(d.bindings, func(b binding) bool { return b.before == p.before })
		if i < 0 {
			i = slices.IndexFunc(d.bindings, func(b binding) bool { return b.same(p) })
		}
		if i >= 0 {
			return d.bindings[i].placeholder
		}
		placeholder := d.ownPlaceholder
		ofThisKind := nounOf(p.before) == nounOf(d.own) || p.before == shape(collectionOf(d.create))
		if placeholder == "" || !ofThisKind || path == d.create.Path {
			placeholder = d.parent(p)
		}
		d.bindings = append(d.bindings, binding{p, placeholder})
		return placeholder
	})
	return d.underProduct + strings.TrimPrefix(filled, d.prefix)
}

// importFormat also has the parents that only a create names, as no read would fill those in.
func (d *resourceDraft) importFormat(self, collection string) string {
	self = strings.TrimSuffix(self, "/")
	lacking := func(format, other string) (missing []string) {
		for _, name := range mapping.Placeholders(other) {
			if !slices.Contains(mapping.Placeholders(format), name) {
				missing = append(missing, placeholderOf(name))
			}
		}
		return missing
	}
	missing := lacking(self, collection)
	longer := strings.TrimSuffix(collection, "/") + "/" + d.ownPlaceholder
	if len(missing) > 0 && d.ownPlaceholder != "" && len(lacking(longer, self)) == 0 {
		return longer
	}
	return strings.Join(append(missing, self), "/")
}

func (d *resourceDraft) deletion() {
	if d.remove == nil {
		d.def.set("exclude_delete", true)
		if !d.isSingleton() {
			d.def.todo("No method seems to delete this, so destroy only forgets it. --delete names one.")
		}
		return
	}
	if address := d.template(d.remove.Path); address != d.selfLink {
		d.def.set("delete_url", address)
	}
	if d.remove.Verb != http.MethodDelete {
		d.def.set("delete_verb", d.remove.Verb)
	}
	for _, name := range slices.Sorted(maps.Keys(d.remove.Query)) {
		if d.remove.Query[name].Required {
			d.def.todo("The delete needs the query parameter %s. Add it to delete_url.", name)
		}
	}
}

// nestedQuery reads the object as an item of its collection.
func (d *resourceDraft) nestedQuery() {
	query := newEntry()
	if len(d.list.path) > 0 {
		query.set("keys", d.list.path)
	}
	d.def.set("nested_query", query).set("identity", mapping.Placeholders(d.ownPlaceholder))
}

// freeName returns an attribute's name that is not in use, and takes it.
func (d *resourceDraft) freeName(name string) string {
	name = api.Snake(identifier(name))
	for name == "" || name == "id" || d.taken[name] || model.IsReserved(name) {
		name = strings.TrimPrefix(name+"_name", "_")
	}
	d.taken[name] = true
	return name
}

// parameter adds a field that only fills a placeholder, and returns the placeholder.
func (d *resourceDraft) parameter(name, description string) string {
	if name = d.freeName(name); name == "project" {
		return placeholderOf(name) // every resource with this placeholder gets the field
	}
	e := newEntry().set("name", name).set("type", "String").set("description", description)
	e.set("url_param_only", true).set("immutable", true)
	if mmv1.IsLocation(name) {
		e.set("provider_default", []string{name})
	} else {
		e.set("required", true)
	}
	d.parameters = append(d.parameters, e)
	return placeholderOf(name)
}

// parent drafts the field that names a parent of the object, and returns its placeholder.
func (d *resourceDraft) parent(p pathParameter) string {
	name := p.attribute()
	given := slices.ContainsFunc(pathParameters(d.create.Path), p.same)
	key := parentKey(d.views, p)
	switch sent := d.views.at(key).create; {
	case key == "" || d.tied[key]:
	case !given:
		return d.pathField(key, name, false) // the create's body or its answer says which parent it is
	case sent != nil && !sent.ReadOnly && !d.google && api.Snake(key) == api.Snake(name) && key != d.namingKey(name):
		return d.pathField(key, name, true)
	}
	return d.parameter(name, "The "+words(name)+" that the "+d.name+" belongs to.")
}

// createQuery returns the query parameters that a create needs, and the placeholder of the one that
// names the object, if one does.
func (d *resourceDraft) createQuery() (query []string, naming string) {
	for _, name := range slices.Sorted(maps.Keys(d.create.Query)) {
		p := d.create.Query[name]
		ofThisKind := strings.HasSuffix(strings.ToLower(d.Name)+"id", strings.ToLower(name)) || strings.HasPrefix(p.Description, "Required")
		mayName := naming == "" && !d.isSingleton() && !d.createsInPlace() && !p.Deprecated
		names := mayName && ofThisKind && strings.HasSuffix(name, "Id") && name != "requestId"
		if !names && !p.Required {
			continue
		}
		placeholder := d.parameter(name, describe(p.Schema, name))
		query = append(query, url.QueryEscape(name)+"="+placeholder)
		if names {
			naming = placeholder
		}
	}
	return query, naming
}

// ownField drafts the field that fills the last parameter of the object's path, and returns its placeholder.
func (d *resourceDraft) ownField(parameter string) string {
	key := d.ownKey(parameter)
	if key == "" || d.tied[key] {
		if !d.createsInPlace() || d.list != nil {
			d.def.todo("No field says which object this is; %s is a guess.", parameter)
		}
		return d.parameter(parameter, "What names the "+d.name+" in its address.")
	}
	name := key[strings.LastIndexByte(key, '.')+1:]
	if snake := api.Snake(identifier(name)); snake == "id" || d.taken[snake] {
		if name = api.Camel(api.Snake(d.name)) + "Id"; d.views.keyLike(name) != "" {
			name = "objectId" // a client may have both an id and a clientId
		}
	}
	return d.pathField(key, name, d.createsInPlace())
}

// pathField drafts a field of the object that is also in its path, and returns its placeholder.
// given is true if the create's own path needs the value.
func (d *resourceDraft) pathField(key, name string, given bool) string {
	d.tied[key] = true
	v := d.views.at(key)
	s, sent := v.schema(), v.create != nil && !v.create.ReadOnly
	if free := d.freeName(name); free != api.Snake(name) || name != identifier(name) {
		name = free
	}
	e := newEntry().set("name", name)
	if name != key {
		e.set("api_name", key)
	}
	typ := "String"
	if s.Type == discovery.Integer || s.Type == discovery.Number {
		typ = "Integer"
	}
	e.set("type", typ).set("description", describe(s, identifier(key)))

	// Google's names are often whole paths.
	whole := d.google && (strings.Contains(s.Description, "projects/") || strings.Contains(strings.ToLower(s.Description), "resource name"))
	isName := !isIDWord(api.Snake(identifier(key)))
	// A create that takes the whole object has its id for no other reason.
	if takesWhole := d.views.create.Name != "" && d.views.create.Name == d.object.Name; takesWhole && !d.google {
		sent = sent && (isName || given || s.Required)
	}
	switch {
	case given && !sent && d.list != nil:
		e.set("required", true).set("immutable", true).set("ignore_write", true)
	case given && !sent:
		e.set("required", true).set("immutable", true).set("url_param_only", true)
		whole = false
	case !sent:
		e.set("output", true)
		d.checkAnswered(key)
	case s.Required || given || isName:
		e.set("required", true).set("immutable", given || !d.renames(key))
		if whole {
			e.todo("The API takes a whole path here, so the short name is expanded. If the server chooses the name, make it an output.")
			e.set("custom_expand", "resource_id")
		}
	default:
		e.set("default_from_api", true).set("immutable", true)
		d.checkAnswered(key)
	}
	if whole {
		e.set("custom_flatten", "last_segment")
	}
	if sent && v.read == nil {
		// The object may show the name under another key than a create takes.
		shown := keyLike(d.views.read, nameKeys...)
		e.set("read_from", shown).set("ignore_read", shown == "")
		d.views.read = withoutOutput(d.views, shown)
	}
	d.pathFields = append(d.pathFields, e)
	return placeholderOf(name)
}

// checkAnswered notes a part of the address that the server chooses, and that a create does not seem to return.
func (d *resourceDraft) checkAnswered(key string) {
	if !d.google && cmp.Or(d.answer, &discovery.Schema{}).At(key) == nil {
		d.def.todo("The server chooses %s, but the description does not show it in the answer to a create.", key)
	}
}
