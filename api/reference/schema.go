// Package reference writes the table of keys in its two published forms: a JSON Schema for
// editors, and the manual's key reference.
package reference

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/tfloom/tfloom/api"
)

type object = map[string]any

// files are the kinds of file, in the order that the reference describes them.
var files = []reflect.Type{
	reflect.TypeFor[api.Product](), reflect.TypeFor[api.Resource](), reflect.TypeFor[api.Field](), reflect.TypeFor[api.Downstreams](),
}

var (
	ignoredType = reflect.TypeFor[api.Ignored]()
	valueType   = reflect.TypeFor[*api.Value]()
)

// block returns the syntax type that a key holds one or more of, or nil.
func block(t reflect.Type) reflect.Type {
	for t != valueType && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map) {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct && t != ignoredType {
		return t
	}
	return nil
}

// blocks lists the syntax types, each after the first that holds it.
func blocks() []reflect.Type {
	var all []reflect.Type
	seen := map[reflect.Type]bool{}
	for _, t := range files {
		seen[t] = true
	}
	var add func(reflect.Type)
	add = func(t reflect.Type) {
		all, seen[t] = append(all, t), true
		for _, key := range api.KeysOf(t) {
			if inner := block(key.Type); inner != nil && !seen[inner] {
				add(inner)
			}
		}
	}
	for _, t := range files {
		add(t)
	}
	return all
}

// Schema returns one JSON Schema for every kind of file. A file's keys say which kind it is.
func Schema() []byte {
	definitions := object{}
	for _, t := range blocks() {
		properties, required := object{}, []string{}
		for _, key := range api.KeysOf(t) {
			property := valueSchema(key.Type, key)
			property["description"] = doc(key)
			if properties[key.Name] = property; key.Required {
				required = append(required, key.Name)
			}
		}
		definitions[t.Name()] = object{
			"type": []string{"object", "null"}, "properties": properties, "required": required, "additionalProperties": false,
			"patternProperties": object{api.ConversionKeys.String(): true},
		}
	}
	either := func(key, name string, otherwise object) object {
		return object{"if": object{"required": []string{key}}, "then": ref(name), "else": otherwise}
	}
	root := either("downstreams", "Downstreams", either("versions", "Product", either("type", "Field", ref("Resource"))))
	root["$schema"], root["title"], root["definitions"] = "http://json-schema.org/draft-07/schema#", "tfloom definition", definitions

	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(root) // maps of plain values always encode
	return out.Bytes()
}

func ref(name string) object { return object{"$ref": "#/definitions/" + name} }

func doc(key *api.Key) string {
	if key.Type == ignoredType {
		return "No effect. " + key.Doc
	}
	return key.Doc
}

func valueSchema(t reflect.Type, key *api.Key) object {
	// A key that an override deletes with !remove holds an empty text.
	collection := func(kind, keyword string, inner object) object {
		return object{"type": []string{kind, "null", "string"}, "maxLength": 0, keyword: inner}
	}
	switch {
	case t == ignoredType || t == valueType:
		return object{}
	case t.Kind() == reflect.Pointer:
		return object{"allOf": []any{ref(t.Elem().Name())}}
	case t.Kind() == reflect.Slice && key.One:
		item := valueSchema(t.Elem(), key)
		return object{"anyOf": []any{item, collection("array", "items", item)}}
	case t.Kind() == reflect.Slice:
		return collection("array", "items", valueSchema(t.Elem(), key))
	case t.Kind() == reflect.Map:
		return collection("object", "additionalProperties", valueSchema(t.Elem(), key))
	case t.Kind() == reflect.Bool:
		return object{"type": "boolean"}
	case t.Kind() == reflect.Int:
		return object{"type": []string{"integer", "string"}, "pattern": "^[0-9]+$"}
	case key.Enum != nil:
		return object{"enum": key.Enum}
	}
	// The loader takes any scalar as text.
	return object{"type": []string{"string", "number", "boolean", "null"}}
}
