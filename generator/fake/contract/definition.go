package contract

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Review is what the description says of a definition. It covers what no request shows: outputs,
// and the enum values that are not tried.
type Review struct {
	Problems []Problem
	// Schemas has the API's type for each field that holds no others.
	Schemas map[*model.Field]*discovery.Schema
	// Whole has the type of the whole value, for each field that goes through a hook.
	Whole map[*model.Field]*discovery.Schema
	// Paths has, for a placeholder that stands for several segments, a path with * for each id.
	Paths map[string]string

	// Read is the method that reads the object, or nil.
	Read *discovery.Method
	// Operations counts the writes whose described operation was compared with the definition's wait.
	Operations int

	contract *Contract
	resource *model.Resource
	// known is true if the description has the resource at all.
	known bool
	// What the description lacks, for Excuse.
	missingNames   []string
	missingMethods []*discovery.Method
}

// Problem is a place where a definition and the description disagree. Field may be nil.
type Problem struct {
	Field   *model.Field
	Pos     api.Pos
	Message string
	// Absent is true if the description only lacks something, as one would that is older than the definition.
	Absent bool
	// Fatal is true if no object could be made, so that trying would only wait for a timeout.
	Fatal bool
}

// Review compares a definition with the description.
func (c *Contract) Review(r *model.Resource) *Review {
	v := &Review{contract: c, resource: r, Schemas: map[*model.Field]*discovery.Schema{}, Paths: map[string]string{}}
	v.Whole = map[*model.Field]*discovery.Schema{}
	if !r.IAMOnly {
		v.object()
	}
	if r.IAM != nil {
		policy := r.IAM.Table
		for _, endpoint := range []lifecycle.Endpoint{policy.Set, policy.Fetch} {
			found := v.method(endpoint.Method, policy.Path+endpoint.Path, r.IAM.Pos)
			v.known = v.known || found != nil && r.IAMOnly
		}
	}
	return v
}

// Judges reports whether the description has a say on the resource. One that was found, and lacks
// the resource altogether, has none: Google leaves many resources out.
func (v *Review) Judges() bool { return v.known || !v.contract.Found }

func (v *Review) object() {
	r, table := v.resource, v.resource.Table
	creates := v.matches(table.Create.Method, table.Create.Path)
	create := v.method(table.Create.Method, table.Create.Path, v.at("create_url", "base_url"))
	if !table.ExcludeRead {
		v.Read = v.method(table.Read.Method, table.Read.Path, v.at("self_link", "base_url"))
	}
	v.known = create != nil || v.Read != nil || v.elsewhere()
	for _, m := range creates {
		v.wait(m, waitsFor(table).Create)
	}
	if table.Delete.Method != "" {
		v.write(table.Delete, waitsFor(table).Delete, v.at("delete_url", "delete_verb", "self_link", "base_url"))
	}
	// A hook that rewrites whole bodies may put a field anywhere, so only the requests can tell.
	compare := func(hook *mapping.BodyHook, body *discovery.Schema, pathOf func(*model.Field) string) {
		problems, missing := v.Problems, v.missingNames
		if v.fields(r.Fields, body, pathOf); v.hooked(hook) {
			v.Problems, v.missingNames = problems, missing
		}
	}
	if create != nil && (table.Nested == nil || !table.Nested.Patch) {
		compare(&table.Mapping.Encoder, v.unwrap(create.Request, "request_wrapper", table.RequestWrapper, &table.Mapping.Encoder), sentPath)
	}
	if v.Read != nil && table.Nested == nil {
		compare(&table.Mapping.Decoder, v.unwrap(v.Read.Response, "response_wrapper", table.ResponseWrapper, &table.Mapping.Decoder), (*model.Field).ReadPath)
	} else if v.Read != nil {
		compare(&table.Mapping.Decoder, v.items(), (*model.Field).ReadPath)
		v.paging()
	}
	v.calls()
}

// unwrap returns the object in a body, and reports a wrapper that leads anywhere else.
func (v *Review) unwrap(body *discovery.Schema, key, wrapper string, hook *mapping.BodyHook) *discovery.Schema {
	if v.hooked(hook) {
		return under(body, wrapper)
	}
	described := Wrapper(body, v.resource, wrapper)
	// A server refuses a wrong request at once, but a provider keeps reading a wrong response.
	problem := Problem{Pos: v.resource.Def.At(key), Fatal: key == "response_wrapper"}
	switch {
	case described == wrapper:
	case key == "request_wrapper" && v.hooked(&v.resource.Table.Hooks.PreCreate):
		// The hook may wrap the body, which its request will show.
	case described == "":
		v.add(problem, "the API has the object at the top of the body, and not under %q", wrapper)
	default:
		v.add(problem, "the API has the object under %q; set %s to that", described, key)
	}
	return under(body, described)
}

// items returns the schema of a nested resource's items in its parent.
func (v *Review) items() *discovery.Schema {
	table := v.resource.Table
	parent := under(v.Read.Response, table.ResponseWrapper)
	list := under(parent, table.Nested.Path)
	switch {
	case v.Read.Response == nil || v.hooked(&table.Mapping.Decoder):
	case list != nil && table.Nested.Path == "" && list.Type == discovery.Object:
		v.add(Problem{Pos: v.at("nested_query"), Fatal: true}, "the API answers with an object; name its list in keys")
		return nil
	case list == nil:
		v.lacksKey(nil, v.at("nested_query"), v.Read.Response, strings.Trim(table.ResponseWrapper+"."+table.Nested.Path, "."))
	}
	return list.Item()
}

// paging checks how the resource's own key asks for the next page. A product's key need not fit every list.
func (v *Review) paging() {
	paging, pos := v.resource.Table.Paging, v.at("paging")
	if !v.resource.Def.Has("paging") || paging == nil {
		return
	}
	if name, inQuery := strings.CutPrefix(paging.Parameter, "?"); name != "" && (inQuery || v.Read.Verb != http.MethodPost) {
		v.parameter(nil, v.Read, name, pos)
	}
	// A token that is a value of the last item has an index in its path.
	inResponse := paging.Next != "" && !strings.Contains(paging.Next, "-1.")
	if inResponse && v.Read.Response != nil && v.Read.Response.At(paging.Next) == nil {
		v.lacksKey(nil, pos, v.Read.Response, paging.Next)
	}
}

func sentPath(f *model.Field) string {
	if f.NoWrite || f.AfterCreate || f.Output && !f.Echo {
		return ""
	}
	return f.API
}

// listOfOne is the wrapper that puts an object in an array.
const listOfOne = "[]"

func under(s *discovery.Schema, wrapper string) *discovery.Schema {
	if wrapper == "" || wrapper == "." {
		return s
	}
	if wrapper == listOfOne {
		return s.Item()
	}
	return s.At(wrapper)
}

// at returns the place of the first of these keys that the definition has.
func (v *Review) at(keys ...string) api.Pos {
	def := v.resource.Def
	return def.At(keys[max(slices.IndexFunc(keys, def.Has), 0)])
}

// add keeps the first problem at each place.
func (v *Review) add(p Problem, format string, args ...any) {
	if !slices.ContainsFunc(v.Problems, func(other Problem) bool { return other.Pos == p.Pos }) {
		p.Message = fmt.Sprintf(format, args...)
		v.Problems = append(v.Problems, p)
	}
}

func (v *Review) lacksKey(f *model.Field, pos api.Pos, holder *discovery.Schema, path string) {
	v.missingNames = append(v.missingNames, strings.Split(path, ".")...)
	name := cmp.Or(holder.Name, holder.Type)
	v.add(Problem{Field: f, Pos: pos, Absent: true}, "the API's %s has no field %q%s", name, path, near(holder, path))
}

func (v *Review) hooked(slots ...any) bool { return v.resource.HookIn(slots...) != nil }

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
		m := v.write(lifecycle.Endpoint{Method: call.Method, Path: call.Path}, waitsFor(r.Table).Update && !call.Sync, pos)
		if m != nil && call.Main && call.Mask && !v.hooked(&v.resource.Table.Hooks.PreUpdate, &v.resource.Table.Hooks.CustomUpdate) {
			v.parameter(nil, m, "updateMask", v.at("update_mask"))
		}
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
		v.parameter(f, m, name, keyPos(f, "update"))
	} else if under(body, route.As) == nil {
		v.add(Problem{Field: f, Pos: keyPos(f, "update"), Absent: true}, "%s takes no %q%s", m.ID, route.As, near(body, route.As))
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
