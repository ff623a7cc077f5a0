package contract

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// Observed is what a real server has been seen to do with a resource. It outranks the description.
type Observed struct {
	// Wrapper is the path under which responses hold the object. It counts only with HasWrapper.
	Wrapper    string
	HasWrapper bool
	Keys       []ObservedKey
}

// ObservedKey is a key that the server knows.
type ObservedKey struct {
	// Path is dotted, and goes into the items of lists.
	Path     string
	Returned bool
	// Routes has the key's place in the body of each call that has it elsewhere than at Path.
	Routes map[string]string
	// Values gives the values that the key has been seen to hold, beside those of a described enum.
	Values func(described []string) []string
}

// Amend corrects the description where observations contradict it. Reviews, checks of requests and the
// shapes of responses all follow from that.
func (c *Contract) Amend(r *model.Resource, seen Observed) {
	if r.IAMOnly || !seen.HasWrapper && len(seen.Keys) == 0 {
		return
	}
	v, table := c.Review(r), r.Table
	if v.Read != nil {
		seen.amendRead(r, v.Read)
	}
	amendWrite := func(verb, template, wrapper string, pathOf func(ObservedKey) string) {
		for _, m := range v.matches(verb, template) {
			seen.amendRequest(m.Method, wrapper, pathOf)
			if table.Nested == nil && c.Operation(m.Method, v.Read, "", "") == nil {
				seen.amendAnswer(r, m.Method)
			}
		}
	}
	amendWrite(table.Create.Method, table.Create.Path, table.RequestWrapper, func(key ObservedKey) string { return key.Path })
	for _, call := range table.Calls {
		amendWrite(call.Method, call.Path, call.Wrapper, func(key ObservedKey) string {
			place, routed := key.Routes[call.Name]
			if f := model.AtJSON(r.Fields, key.Path); !routed && (call.Main || f != nil && f.Call == call.Name) {
				return key.Path
			}
			return place
		})
	}
}

func (seen Observed) amendRequest(m *discovery.Method, wrapper string, pathOf func(ObservedKey) string) {
	for _, key := range seen.Keys {
		path := pathOf(key)
		if path == "" {
			continue
		}
		if m.Request == nil {
			m.Request = &discovery.Schema{Type: discovery.Any}
		}
		key.addTo(under(m.Request, wrapper), path, false)
	}
}

func (seen Observed) amendRead(r *model.Resource, m *discovery.Method) {
	nested := r.Table.Nested
	if nested == nil {
		seen.amendAnswer(r, m)
		return
	}
	wrapper := r.Table.ResponseWrapper
	if seen.HasWrapper {
		wrapper = seen.Wrapper
		if m.Response != nil && under(under(m.Response, wrapper), nested.Path) == nil {
			m.Response = wrapped(wrapper, m.Response)
		}
	}
	seen.addReturned(under(under(m.Response, wrapper), nested.Path).Item())
}

// amendAnswer corrects a response that holds the object.
func (seen Observed) amendAnswer(r *model.Resource, m *discovery.Method) {
	claimed := r.Table.ResponseWrapper
	if seen.HasWrapper {
		claimed = seen.Wrapper
	}
	described := Wrapper(m.Response, r, claimed)
	object := under(m.Response, described)
	// A response with none of the object's keys is a mere receipt.
	if keysIn(object, r) == 0 {
		return
	}
	seen.addReturned(object)
	if seen.HasWrapper && described != seen.Wrapper {
		m.Response = wrapped(seen.Wrapper, object)
	}
}

func (seen Observed) addReturned(object *discovery.Schema) {
	for _, key := range seen.Keys {
		if key.Returned {
			key.addTo(object, key.Path, true)
		}
	}
}

// addTo makes room in a schema for the key and its values. What is described of its type stays.
func (key ObservedKey) addTo(holder *discovery.Schema, path string, inResponse bool) {
	if holder = holder.Item(); holder == nil || holder.Properties == nil {
		return
	}
	step, rest, deeper := strings.Cut(path, ".")
	described := holder.Properties[step]
	if described == nil {
		holder.Properties[step] = &discovery.Schema{Type: discovery.Any}
		return
	}
	// The copy keeps the change from other places that use the same schema.
	own := *described
	own.WriteOnly = own.WriteOnly && !inResponse
	holder.Properties[step] = &own
	if deeper {
		key.addTo(&own, rest, inResponse)
		return
	}
	if own.Items != nil {
		own.Items = new(*own.Items)
	}
	if item := own.Item(); item != nil && len(item.Enum) > 0 && key.Values != nil {
		more := slices.DeleteFunc(key.Values(item.Enum), func(value string) bool { return slices.Contains(item.Enum, value) })
		item.Enum = slices.Concat(item.Enum, more)
	}
}

// wrapped returns the schema of a body that holds an object under a path. It keeps the object's name, by
// which a write is known to answer with the object.
func wrapped(path string, object *discovery.Schema) *discovery.Schema {
	if path == "" {
		return object
	}
	step, rest, _ := strings.Cut(path, ".")
	inner := map[string]*discovery.Schema{step: wrapped(rest, object)}
	return &discovery.Schema{Name: object.Name, Type: discovery.Object, Properties: inner}
}
