package discovery

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// node is a mapping in a document. Its methods take a value of the wrong kind for a missing one,
// because published descriptions are seldom valid throughout.
type node map[string]any

func asNode(v any) node {
	n, _ := v.(map[string]any)
	return n
}

func (n node) child(key string) node { return asNode(n[key]) }

func (n node) keys() []string { return slices.Sorted(maps.Keys(n)) }

// identity tells one mapping from another with the same content.
func (n node) identity() uintptr { return reflect.ValueOf(n).Pointer() }

func (n node) flag(key string) bool { return strings.EqualFold(n.text(key), "true") }

func (n node) text(key string) string { return asText(n[key]) }

func asText(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case json.Number, bool, literal:
		return fmt.Sprint(v)
	}
	return ""
}

func (n node) list(key string) []any {
	items, _ := n[key].([]any)
	return items
}

// texts reads a list of texts, or a single one.
func (n node) texts(key string) (texts []string) {
	for _, item := range append([]any{n[key]}, n.list(key)...) {
		if text := asText(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (n node) children(key string) (children []node) {
	for _, item := range n.list(key) {
		if child := asNode(item); child != nil {
			children = append(children, child)
		}
	}
	return children
}

// literal is a number, Boolean or date in YAML, as it is written. So version: 1.10 keeps its zero.
type literal string

// parseTree reads JSON or YAML. JSON has its own parser, which is many times faster.
func parseTree(data []byte) (node, error) {
	if json.Valid(data) {
		var root any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err := decoder.Decode(&root)
		return asNode(root), err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	return asNode(anchors{}.value(root.Content[0])), nil
}

// anchors has the value of each anchor. Aliases share it, so they cannot make a document grow.
type anchors map[*yaml.Node]any

func (a anchors) value(n *yaml.Node) (value any) {
	switch {
	case n.Kind == yaml.AliasNode:
		return a[n.Alias] // nil inside the anchor itself
	case n.Kind == yaml.MappingNode:
		value = a.mapping(n)
	case n.Kind == yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = a.value(item)
		}
		value = items
	case n.Tag == "!!str":
		value = n.Value
	case n.Tag != "!!null":
		value = literal(n.Value)
	}
	if n.Anchor != "" {
		a[n] = value
	}
	return value
}

func (a anchors) mapping(n *yaml.Node) map[string]any {
	const mergeKey = "<<"
	own := node{}
	for i := 0; i+1 < len(n.Content); i += 2 {
		own[n.Content[i].Value] = a.value(n.Content[i+1])
	}
	merged := append(own.children(mergeKey), own.child(mergeKey))
	delete(own, mergeKey)
	for _, other := range merged {
		for key, value := range other {
			if _, set := own[key]; !set {
				own[key] = value
			}
		}
	}
	return own
}
