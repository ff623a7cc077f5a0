package scaffold

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/model/mmv1"
)

// parameter adds a field that only fills a placeholder, and returns the placeholder.
func (d *resourceDraft) parameter(name, description string) string {
	name = api.Snake(identifier(name))
	for name == "" || name == "id" || d.taken[name] || model.IsReserved(name) {
		name = strings.TrimPrefix(name+"_name", "_")
	}
	if d.taken[name] = true; name != "project" {
		e := newEntry().set("name", name).set("type", "String").set("description", description).set("url_param_only", true).set("immutable", true)
		if mmv1.IsLocation(name) {
			e.set("provider_default", []string{name})
		} else {
			e.set("required", true)
		}
		d.parameters = append(d.parameters, e)
	}
	return "{{" + name + "}}"
}

// addresses writes the paths. It returns the entry of the property that names the object, if any does.
func (d *resourceDraft) addresses() (id entry) {
	segments := strings.Split(strings.TrimSuffix(d.Path, "/"), "/")
	last := strings.Trim(segments[len(segments)-1], "{+}")
	segments = segments[:len(segments)-1]
	for i, segment := range segments {
		segments[i] = discovery.Placeholder.ReplaceAllStringFunc(segment, func(written string) string {
			name := strings.Trim(written, "{+}")
			if i > 0 && (name == segments[i-1]+"Id" || name == "id") {
				name = singular(segments[i-1])
			}
			return d.parameter(name, "The "+words(name)+" that the "+d.name+" belongs to.")
		})
	}
	base := d.prefix + strings.Join(segments, "/")
	query, placeholder := d.createQuery()
	if placeholder == "" {
		placeholder, id = d.idField(last)
	} else if d.views.property("name").read != nil {
		d.views.create = without(d.views.create, "name")
	}

	self := base + "/" + placeholder
	d.def.set("base_url", base).set("self_link", self)
	if d.create.Verb == http.MethodPut {
		d.def.set("create_verb", http.MethodPut)
		base = self
	}
	if d.create == d.update {
		d.def.todo("The API has no POST for this collection. Check that its PUT makes an object, and does not only update one.")
	}
	if len(query) > 0 {
		d.def.set("create_url", base+"?"+strings.Join(query, "&"))
	}
	d.def.set("import_format", []string{self})
	return id
}

// createQuery returns the query parameters that a create needs, and the placeholder of the one that
// names the object, if one does.
func (d *resourceDraft) createQuery() (query []string, naming string) {
	for _, name := range slices.Sorted(maps.Keys(d.create.Query)) {
		p := d.create.Query[name]
		names := naming == "" && strings.HasSuffix(name, "Id") && name != "requestId" && !p.Deprecated &&
			(strings.HasSuffix(strings.ToLower(d.Name)+"id", strings.ToLower(name)) || strings.HasPrefix(p.Description, "Required"))
		if !names && !p.Required {
			continue
		}
		placeholder := d.parameter(name, describe(p.Schema, name))
		if query = append(query, url.QueryEscape(name)+"="+placeholder); names {
			naming = placeholder
		}
	}
	return query, naming
}

func without(s *discovery.Schema, key string) *discovery.Schema {
	out := *s
	out.Properties = maps.Clone(s.Properties)
	delete(out.Properties, key)
	return &out
}

// findIDKey returns the property that the path's last parameter stands for, or "".
func (d *resourceDraft) findIDKey(parameter string) string {
	keys := slices.DeleteFunc(d.views.names(), func(key string) bool { return scalarType(d.views.property(key).schema()) == "" })
	if strings.EqualFold(parameter, d.Name) && slices.Contains(keys, "name") {
		return "name" // addresses/{address} takes the name, not the property called address
	}
	snake, own, kind := api.Snake(parameter), api.Snake(d.Name)+"_", api.Snake(d.object.Name)
	wanted := []string{snake, strings.TrimPrefix(snake, own)}
	// Google's flat paths have {topicsId} even where the value is a name.
	if !strings.HasSuffix(snake, "id") || strings.HasSuffix(parameter, "sId") {
		wanted = append(wanted, "name")
	}
	for _, want := range append(wanted, "id", own+"id", "uuid", "gid", kind[strings.LastIndexByte(kind, '_')+1:]+"_id") {
		if i := slices.IndexFunc(keys, func(key string) bool { return api.Snake(key) == want }); i >= 0 {
			return keys[i]
		}
	}
	return ""
}

// idField drafts the field that fills the path's last parameter. id is unset if no property does.
func (d *resourceDraft) idField(parameter string) (placeholder string, id entry) {
	d.idKey = d.findIDKey(parameter)
	if d.idKey == "" {
		if d.create.Verb != http.MethodPut {
			d.def.todo("No field says which object a create has made; %s is a guess.", parameter)
		}
		return d.parameter(parameter, "What names the "+d.name+" in its address."), entry{}
	}

	v, name := d.views.property(d.idKey), identifier(d.idKey)
	s := v.schema()
	if api.Snake(name) == "id" || d.taken[api.Snake(name)] {
		name = api.Camel(d.name) + "Id"
	}
	d.taken[api.Snake(name)] = true
	if id = newEntry().set("name", name); name != d.idKey {
		id.set("api_name", d.idKey)
	}
	typ := "String"
	if s.Type == discovery.Integer {
		typ = "Integer"
	}
	id.set("type", typ).set("description", describe(s, d.idKey))
	whole := strings.Contains(s.Description, "projects/") || strings.Contains(strings.ToLower(s.Description), "resource name")
	switch {
	case d.create.Verb == http.MethodPut && (v.create == nil || s.ReadOnly):
		id.set("required", true).set("immutable", true).set("url_param_only", true)
		return "{{" + api.Snake(name) + "}}", id
	case v.create == nil || s.ReadOnly:
		id.set("output", true)
	case s.Required || d.idKey == "name" || d.create.Verb == http.MethodPut:
		if id.set("required", true).set("immutable", true); whole {
			id.todo("The API takes a whole path here, so the short name is expanded. If the server chooses the name, make it an output.")
			id.set("custom_expand", "resource_id")
		}
	default:
		id.set("default_from_api", true).set("immutable", true)
	}
	if whole {
		id.set("custom_flatten", "last_segment")
	}
	return "{{" + api.Snake(name) + "}}", id
}
