package contract

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Review is what the description says of a definition. It covers what no request shows: outputs,
// and the enum values that are not tried.
type Review struct {
	Problems []Problem
	// Schemas has the API's type for each field that holds no others.
	Schemas map[*model.Field]*discovery.Schema
	// Paths has, for a placeholder that stands for several segments, a path with * for each id.
	Paths map[string]string

	contract *Contract
	resource *model.Resource
}

// Problem is a place where a definition and the description disagree. Field may be nil.
type Problem struct {
	Field   *model.Field
	Pos     api.Pos
	Message string
}

// Review compares a definition with the description.
func (c *Contract) Review(r *model.Resource) *Review {
	v := &Review{contract: c, resource: r, Schemas: map[*model.Field]*discovery.Schema{}, Paths: map[string]string{}}
	table := r.Table
	create := v.method(table.Create.Method, table.Create.Path, v.at("create_url", "base_url"))
	var read *discovery.Method
	if !table.ExcludeRead {
		read = v.method(table.Read.Method, table.Read.Path, v.at("self_link", "base_url"))
	}
	if table.Delete.Method != "" {
		v.method(table.Delete.Method, table.Delete.Path, v.at("delete_url", "delete_verb", "self_link", "base_url"))
	}
	// A hook that rewrites whole bodies may put a field anywhere, so only the requests can tell.
	compare := func(hook string, body *discovery.Schema, pathOf func(*model.Field) string) {
		known := len(v.Problems)
		if v.fields(r.Fields, body, pathOf); v.hooked(table.Mapping, hook) {
			v.Problems = v.Problems[:known]
		}
	}
	if create != nil && (table.Nested == nil || !table.Nested.Patch) {
		compare("Encoder", under(create.Request, table.RequestWrapper), sentPath)
	}
	if read != nil {
		response := under(read.Response, table.ResponseWrapper)
		if table.Nested != nil {
			response = response.At(table.Nested.Path).Item()
		}
		compare("Decoder", response, (*model.Field).ReadPath)
	}
	v.calls()
	return v
}

func sentPath(f *model.Field) string {
	if f.NoWrite || f.Output && !f.Echo {
		return ""
	}
	return f.API
}

func under(s *discovery.Schema, wrapper string) *discovery.Schema {
	if wrapper == "" || wrapper == "." {
		return s
	}
	return s.At(wrapper)
}

// at returns the place of the first of these keys that the definition has.
func (v *Review) at(keys ...string) api.Pos {
	def := v.resource.Def
	return def.At(keys[max(slices.IndexFunc(keys, def.Has), 0)])
}

func (v *Review) problem(f *model.Field, pos api.Pos, format string, args ...any) {
	if !slices.ContainsFunc(v.Problems, func(p Problem) bool { return p.Pos == pos }) {
		v.Problems = append(v.Problems, Problem{f, pos, fmt.Sprintf(format, args...)})
	}
}

func (v *Review) hooked(owner any, slots ...string) bool {
	return slices.ContainsFunc(v.resource.Hooks, func(h *model.Hook) bool { return h.Owner == owner && slices.Contains(slots, h.Slot) })
}

var pathValue = regexp.MustCompile(`\{+[^{}]*\}+`)

// method finds the method at a path template. A placeholder at the start may stand for a whole path.
func (v *Review) method(verb, template string, pos api.Pos) *discovery.Method {
	c := v.contract
	template, _, _ = strings.Cut(template, "?")
	path := pathValue.ReplaceAllString(template, "*")
	if m := c.API.Find(verb, c.BasePath+path); m != nil {
		return m
	}
	if rest, open := strings.CutPrefix(path, "*"); open {
		name := mapping.Placeholders(template)[0]
		for _, start := range v.starts(name) {
			if m := c.API.Find(verb, c.BasePath+start+rest); m != nil {
				v.Paths[name] = start
				return m
			}
		}
	}
	v.problem(nil, pos, "the API has no method at %s %s", verb, c.BasePath+template)
	return nil
}

// starts lists the paths that a leading placeholder may stand for.
func (v *Review) starts(name string) (paths []string) {
	if known := v.Paths[name]; known != "" {
		return []string{known}
	}
	if f := model.Named(v.resource.Fields, name); f != nil && f.Output {
		// The server's name for an object is its path in the collection.
		collection, _, _ := strings.Cut(v.resource.Table.Create.Path, "?")
		for parent, path := range v.Paths {
			collection = strings.Replace(collection, "{{"+parent+"}}", path, 1)
		}
		return []string{pathValue.ReplaceAllString(collection, "*") + "/*"}
	}
	base := strings.TrimPrefix(v.contract.BasePath, "/")
	for _, m := range v.contract.API.Methods {
		path := strings.TrimPrefix(pathValue.ReplaceAllString(m.Path, "*"), base)
		for i, char := range path {
			if char == '*' && !slices.Contains(paths, path[:i+1]) {
				paths = append(paths, path[:i+1])
			}
		}
	}
	return paths
}

// calls checks the address of each update, and where named calls put their fields.
func (v *Review) calls() {
	r := v.resource
	for _, call := range r.Table.Calls {
		pos, used := v.at("update_url", "update_verb", "self_link", "base_url"), !call.Main
		for _, def := range r.Def.UpdateCalls {
			if def.Name == call.Name {
				pos = def.At("url")
			}
		}
		for _, f := range r.Fields {
			if f.Call == call.Name && f.Def != nil && !call.Main {
				pos = f.Def.At("update_url")
			}
			used = used || f.Call == call.Name && !f.Replaces()
		}
		if !used {
			continue
		}
		m := v.method(call.Method, call.Path, pos)
		for f := range model.Walk(r.Fields) {
			for _, route := range f.Update {
				if m != nil && route.Call == call.Name && route.As != "" {
					v.route(f, route, m, under(m.Request, call.Wrapper))
				}
			}
		}
	}
}

func (v *Review) route(f *model.Field, route mapping.Route, m *discovery.Method, body *discovery.Schema) {
	if name, inQuery := strings.CutPrefix(route.As, "?"); inQuery {
		if v.contract.parameter(m, name) == nil {
			v.problem(f, keyPos(f, "update"), "%s has no query parameter %q%s", m.ID, name, suggest(name, m.Query))
		}
	} else if under(body, route.As) == nil {
		v.problem(f, keyPos(f, "update"), "%s takes no %q%s", m.ID, route.As, near(body, route.As))
	}
}

// near suggests a name for the first step of a path that leads nowhere.
func near(s *discovery.Schema, path string) string {
	step, rest, _ := strings.Cut(path, ".")
	if inner := s.At(step); inner != nil && rest != "" {
		return near(inner, rest)
	} else if s.Item() == nil {
		return ""
	}
	return suggest(step, s.Item().Properties)
}

func keyPos(f *model.Field, key string) api.Pos {
	if f.Def != nil && f.Def.Has(key) {
		return f.Def.At(key)
	}
	return f.Pos
}

func (v *Review) fields(fields []*model.Field, holder *discovery.Schema, pathOf func(*model.Field) string) {
	if holder == nil || holder.Type != discovery.Object {
		return
	}
	for _, f := range fields {
		path := pathOf(f)
		s := under(holder, path)
		converted := v.hooked(f.Field, "Expand", "Flatten") && (f.Def == nil || f.Def.Type != "ResourceRef")
		switch {
		case path == "" || s != nil && s.Type == discovery.Any:
		case s != nil && converted:
			v.converted(f, s)
		case s == nil && f.Output && converted: // the hook may make it from other fields
		case s == nil:
			v.problem(f, keyPos(f, "api_name"), "the API's %s has no field %q%s", describe(holder), path, near(holder, path))
		case !fits(f, f.Kind, s):
			v.problem(f, keyPos(f, "type"), "the API's %s is %s", path, describeDeep(s))
		case f.Kind == mapping.NamedBlocks:
			v.fields(f.Children, s.Values, pathOf)
		case f.Kind.Nested():
			v.fields(f.Children, s.Item(), pathOf)
		default:
			v.Schemas[f] = s.Item()
			v.enum(f, s.Item().Enum)
		}
	}
}

// converted notes the type of a field that goes through a hook, as a guess at the values that it takes.
// A codec that puts each value under one key is followed.
func (v *Review) converted(f *model.Field, s *discovery.Schema) {
	if v.Schemas[f] = s.Item(); f.Def == nil {
		return
	}
	if key, wraps := strings.CutPrefix(f.Def.Codec, "wrap("); wraps {
		if inner := s.At(strings.Trim(key, "\"`)")); inner != nil {
			v.Schemas[f] = inner
			v.enum(f, inner.Enum)
		}
	}
}

func (v *Review) enum(f *model.Field, known []string) {
	for _, value := range f.Enum {
		if len(known) == 0 || value == "" || slices.Contains(known, value) {
			continue
		}
		pos := keyPos(f, "enum_values")
		if f.Def.ItemType != nil {
			pos = f.Def.ItemType.At("enum_values")
		}
		v.problem(f, pos, "the API has no value %q; it has %s", value, strings.Join(known, ", "))
	}
}

func describeDeep(s *discovery.Schema) string {
	if s.Type == discovery.Array {
		return "an array in which each item is " + describe(s.Items)
	}
	return describe(s)
}

func fits(f *model.Field, kind mapping.Kind, s *discovery.Schema) bool {
	if s == nil || s.Type == discovery.Any {
		return true
	}
	switch kind {
	case mapping.String:
		return s.Type == discovery.String
	case mapping.Int:
		return isInteger(s) || s.Type == discovery.Number
	case mapping.Float:
		return s.Type == discovery.Number
	case mapping.Bool:
		return s.Type == discovery.Boolean
	case mapping.List:
		return s.Type == discovery.Array && fits(f, f.Elem, s.Items)
	case mapping.Map, mapping.NamedBlocks:
		return s.Type == discovery.Object && (s.Values != nil || s.Properties == nil)
	}
	inList := kind == mapping.Blocks || f.Elem == mapping.Block
	return inList == (s.Type == discovery.Array) && (s.Item().Type == discovery.Object || s.Item().Type == discovery.Any)
}
