package scaffold

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// This file finds an object, or a list of them, inside a request or a response.

// envelopeKeys are where APIs commonly put what was asked for.
var envelopeKeys = []string{"data", "result", "results", "item", "items", "value", "response", "payload"}

// isEnvelopeKey also accepts the word for what was asked for.
func isEnvelopeKey(key, word string) bool {
	return slices.Contains(envelopeKeys, strings.ToLower(key)) || api.Snake(key) == api.Snake(word)
}

func hasFields(s *discovery.Schema) bool { return s != nil && len(s.Properties) > 0 }

// keysOf leaves out the keys with a dot, which no dotted path can name.
func keysOf(s *discovery.Schema) []string {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(key string) bool { return strings.Contains(key, ".") })
}

// overlap counts the keys that two objects share.
func overlap(a, b *discovery.Schema) (count int) {
	if a == nil || b == nil {
		return 0
	}
	for key := range a.Properties {
		if b.Properties[key] != nil {
			count++
		}
	}
	return count
}

func sameName(a, b *discovery.Schema) bool {
	return a != nil && b != nil && a.Name != "" && a.Name == b.Name
}

// unwrap finds a resource in a request or response that holds it under one key: either the only
// object there, or one with the resource's own schema. resource may be nil.
func unwrap(outer, resource *discovery.Schema) (key string, inner *discovery.Schema) {
	if outer == nil {
		return "", &discovery.Schema{Type: discovery.Object}
	}
	if sameName(outer, resource) {
		return "", outer
	}
	for _, name := range keysOf(outer) {
		property := outer.Properties[name]
		isField := resource != nil && resource.Properties[name] != nil
		if hasFields(property) && !isField && (len(outer.Properties) == 1 || sameName(property, resource)) {
			return name, property
		}
	}
	return "", outer
}

// locate finds the object in a read's response, and gives the dotted path to it. An envelope with
// other keys is told from the object by what a create sends, or else by its key.
func locate(response, request *discovery.Schema, noun string) (path string, object *discovery.Schema) {
	const deepestEnvelope = 3
	key, sent := unwrap(request, nil)
	if key != "" && response.Properties[key] != nil && len(response.Properties) > 1 && !isEnvelopeKey(key, noun) {
		sent = request // the only field that a create takes happens to be a block
	}
	var steps []string
	for object = response; len(steps) < deepestEnvelope; {
		key := envelopeKey(object, sent, noun)
		if key == "" {
			break
		}
		steps, object = append(steps, key), object.Properties[key]
	}
	return strings.Join(steps, "."), object
}

// envelopeKey returns the key that leads towards the object, or "" if outer is the object.
func envelopeKey(outer, sent *discovery.Schema, noun string) string {
	if sameName(outer, sent) {
		return ""
	}
	found, best := "", overlap(outer, sent)
	for _, key := range keysOf(outer) {
		inner := outer.Properties[key]
		if !hasFields(inner) || sent.Properties[key] != nil {
			continue
		}
		wellKnown := isEnvelopeKey(key, noun)
		// An object has an id or a name of its own, and may hold others, such as its owner, that look like it.
		unnamed := outer.Properties["id"] == nil && outer.Properties["name"] == nil
		switch shared := overlap(inner, sent); {
		case len(outer.Properties) == 1, sameName(inner, sent) && unnamed:
			return key
		case shared > best && (unnamed || wellKnown), best == 0 && found == "" && wellKnown && unnamed:
			found, best = key, shared
		}
	}
	return found
}

// listing is where a response has a list of objects.
type listing struct {
	// path is empty if the response is itself a JSON array.
	path []string
	item *discovery.Schema
}

// findList returns nil if a response holds no list of objects, or several with none to prefer.
func findList(response *discovery.Schema, collection string) *listing {
	if response == nil {
		return nil
	}
	if response.Type == discovery.Array && hasFields(response.Items) {
		return &listing{item: response.Items}
	}
	var lists []*listing
	for _, key := range keysOf(response) {
		inner := response.Properties[key]
		wellKnown := isEnvelopeKey(key, collection)
		if inner.Type == discovery.Array && hasFields(inner.Items) {
			list := &listing{[]string{key}, inner.Items}
			if wellKnown {
				return list
			}
			lists = append(lists, list)
		}
	}
	// An object with a name is not a list, whatever it holds.
	if len(lists) != 1 || response.Properties["id"] != nil || response.Properties["name"] != nil {
		return nil
	}
	return lists[0]
}
