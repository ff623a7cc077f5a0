package discovery

import (
	"cmp"
	"slices"
	"strings"
)

// use is one place where a schema is used. It is a copy, as whether a value is required or read-only
// belongs to the place.
type use struct{ copied, original *Schema }

// finishUses completes the copies that were taken from inside the schema itself.
func (r *openAPIReader) finishUses() {
	for _, u := range r.uses {
		u.copied.Items, u.copied.Values = u.original.Items, u.original.Values
	}
}

// schema reads a schema of Swagger or OpenAPI. It returns nil for nil.
func (r *openAPIReader) schema(n node) *Schema {
	if n == nil {
		return nil
	}
	// A schema that only wraps another, to describe it or to allow null, stands for that one.
	var wrappers []node
	var name string
	for {
		inner, ref := soleMember(n), n.text("$ref")
		if ref != "" && n["properties"] == nil {
			var fault string
			if inner, fault = r.target(ref); len(wrappers) > longestChain {
				fault = r.fault(circular, ref)
			}
			if fault != "" {
				return &Schema{Type: Any, Fault: fault}
			}
			name = cmp.Or(name, ref[strings.LastIndexByte(ref, '/')+1:])
		}
		if inner == nil {
			break
		}
		wrappers, n = append(wrappers, n), inner
	}

	original := r.structure(n)
	s := new(*original)
	r.uses = append(r.uses, use{s, original})
	for _, wrapper := range slices.Backward(wrappers) {
		s.Description = cmp.Or(wrapper.text("description"), s.Description)
		s.mark(wrapper)
	}
	if s.Name = name; name != "" && r.api.Schemas[name] == nil {
		r.api.Schemas[name] = s
	}
	return s
}

// options lists the choices of oneOf and anyOf, apart from null.
func options(n node) []node {
	return slices.DeleteFunc(slices.Concat(n.children("oneOf"), n.children("anyOf")), func(option node) bool {
		_, typed := option["type"]
		onlyNull := slices.Equal(option.list("enum"), []any{nil})
		return onlyNull || typed && (option["type"] == nil || option.text("type") == "null")
	})
}

func soleMember(n node) node {
	members := slices.Concat(n.children("allOf"), options(n))
	adds := slices.ContainsFunc([]string{"properties", "required", "items", "enum", "$ref"}, func(key string) bool { return n[key] != nil })
	if len(members) != 1 || adds || members[0]["$ref"] == nil && typeOf(members[0]) == "" {
		return nil
	}
	return members[0]
}

// structure merges a schema with its parts and its choices.
func (r *openAPIReader) structure(n node) *Schema {
	if s := r.read[n.identity()]; s != nil {
		return s
	}
	s := &Schema{Properties: map[string]*Schema{}}
	r.read[n.identity()] = s
	parts, choices := r.flatten(s, n, map[uintptr]bool{})

	// What describes the value itself comes first: a property that refers back takes a copy of it.
	for _, part := range parts {
		s.describe(part)
	}
	for _, choice := range choices {
		s.Type = eitherType(s.Type, typeOf(choice))
	}
	s.Type = cmp.Or(s.Type, Any)
	for _, part := range slices.Concat(parts, choices) {
		r.addMembers(s, part)
	}
	for _, part := range parts {
		for _, name := range part.texts("required") {
			if property := s.Properties[name]; property != nil {
				property.Required = true
			}
		}
	}
	if s.Type == Array && s.Items == nil {
		s.Items = &Schema{Type: Any}
	}
	if s.Type == Object && len(s.Properties) == 0 && s.Values == nil {
		s.Values = &Schema{Type: Any}
	}
	return s
}

// flatten lists a schema with everything in its allOf, and the choices of oneOf and anyOf. A
// reference that leads nowhere becomes the fault of s.
func (r *openAPIReader) flatten(s *Schema, n node, seen map[uintptr]bool) (parts, choices []node) {
	if n == nil || seen[n.identity()] {
		return nil, nil
	}
	seen[n.identity()], parts = true, []node{n}
	all, either := n.children("allOf"), options(n)
	if ref := n.text("$ref"); ref != "" {
		target, fault := r.target(ref)
		all, s.Fault = append(all, target), cmp.Or(s.Fault, fault)
	}
	for i, member := range slices.Concat(all, either) {
		inner, innerChoices := r.flatten(s, member, seen)
		choices = append(choices, innerChoices...)
		if i < len(all) || len(either) == 1 {
			parts = append(parts, inner...)
		} else {
			choices = append(choices, inner...)
		}
	}
	return parts, choices
}

// eitherType returns a type that holds the values of two. Either may be unknown.
func eitherType(a, b string) string {
	switch {
	case a == "" || b == "" || a == b:
		return cmp.Or(a, b)
	case a == Integer && b == Number || a == Number && b == Integer:
		return Number
	}
	return Any
}

func typeOf(n node) (kind string) {
	for _, name := range n.texts("type") {
		if slices.Contains([]string{Object, Array, String, Integer, Number, Boolean}, name) {
			kind = eitherType(kind, name)
		}
	}
	switch {
	case kind != "":
		return kind
	case len(n.child("properties")) > 0 || n.child("additionalProperties") != nil:
		return Object
	case n["items"] != nil:
		return Array
	}
	return ""
}

func (s *Schema) describe(part node) {
	s.Type = cmp.Or(s.Type, typeOf(part))
	s.Format = cmp.Or(s.Format, part.text("format"))
	s.Pattern = cmp.Or(s.Pattern, part.text("pattern"))
	s.Description = cmp.Or(s.Description, part.text("description"))
	s.mark(part)
	for _, value := range append([]any{part["const"]}, part.list("enum")...) {
		if _, isText := value.(string); isText {
			s.Type = cmp.Or(s.Type, String)
		}
		if text := asText(value); s.Type == String && value != nil && !slices.Contains(s.Enum, text) {
			s.Enum = append(s.Enum, text)
		}
	}
}

func (s *Schema) mark(part node) {
	s.ReadOnly = s.ReadOnly || part.flag("readOnly")
	s.WriteOnly = s.WriteOnly || part.flag("writeOnly")
	s.Deprecated = s.Deprecated || part.flag("deprecated")
	s.Secret = s.Secret || part.text("format") == "password" || part.flag("x-sensitive") || part.flag("x-ms-secret")
}

func (r *openAPIReader) addMembers(s *Schema, part node) {
	if s.Items == nil {
		s.Items = r.schema(part.child("items"))
	}
	if s.Values == nil {
		s.Values = r.schema(part.child("additionalProperties"))
	}
	properties := part.child("properties")
	for _, name := range properties.keys() {
		property := r.schema(properties.child(name))
		switch earlier := s.Properties[name]; {
		case properties[name] == nil:
		case earlier == nil || earlier.Type == Any && len(earlier.Properties) == 0 && property != nil:
			s.Properties[name] = cmp.Or(property, &Schema{Type: Any})
		case property != nil && len(earlier.Enum) > 0:
			// Each choice may allow its own values, as with a key that tells the choices apart.
			earlier.Enum = eitherEnum(earlier.Enum, property.Enum)
		}
	}
}

// eitherEnum returns the values that either list allows. An empty one allows any.
func eitherEnum(a, b []string) []string {
	if len(b) == 0 {
		return nil
	}
	more := slices.DeleteFunc(slices.Clone(b), func(value string) bool { return slices.Contains(a, value) })
	return slices.Concat(a, more)
}
