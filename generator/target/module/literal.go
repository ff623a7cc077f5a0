package module

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// literal writes YAML as an HCL value of an input's type.
func literal(in *input, r role, n *yaml.Node) (string, error) {
	if in.Kind != mapping.List && !in.many() {
		return item(in, in.Kind, r, n)
	}
	if n.Kind != yaml.SequenceNode {
		return "", fmt.Errorf("%s takes a list", in.Name)
	}
	texts := make([]string, len(n.Content))
	for i, child := range n.Content {
		var err error
		if texts[i], err = item(in, in.Elem, r, child); err != nil {
			return "", err
		}
	}
	if in.many() {
		return list(texts), nil
	}
	return "[" + strings.Join(texts, ", ") + "]", nil
}

// item writes one block, map or scalar.
func item(in *input, kind mapping.Kind, r role, n *yaml.Node) (string, error) {
	switch {
	case in.Kind.Nested():
		return block(in, r.within(in), n)
	case kind == mapping.Map:
		return entries(in.Name, n, func(_ string, value *yaml.Node) (string, error) { return item(in, mapping.String, r, value) })
	case n.Kind != yaml.ScalarNode || n.Tag == "!!null":
	case kind == mapping.String && len(in.Enum) > 0 && !slices.Contains(in.Enum, n.Value):
		return "", fmt.Errorf("%s cannot be %q%s", in.Name, n.Value, api.Suggest(n.Value, in.Enum))
	case kind == mapping.String:
		return hcltext.Quote(n.Value), nil
	default:
		value, err := model.Scalar(kind, n.Value)
		if err != nil {
			return "", fmt.Errorf("%s takes %s: %w", in.Name, valueName(kind), err)
		}
		return mapping.Text(value), nil
	}
	return "", fmt.Errorf("%s takes %s", in.Name, valueName(kind))
}

func valueName(kind mapping.Kind) string {
	if kind == mapping.Int {
		return "a whole number"
	}
	return "a " + scalarTypes[kind]
}

func block(in *input, r role, n *yaml.Node) (string, error) {
	open := in.inside.open()
	unset := slices.Clone(open)
	text, err := entries(in.Name, n, func(key string, value *yaml.Node) (string, error) {
		child := open.named(key)
		if child == nil {
			return "", fmt.Errorf("%s has no input %q%s", in.Name, key, api.Suggest(key, open.names()))
		}
		unset = slices.DeleteFunc(unset, func(other *input) bool { return other == child })
		return literal(child, r, value)
	})
	for _, child := range unset {
		if _, required := child.declared(r); required && err == nil {
			err = fmt.Errorf("%s lacks %s, which is required", in.Name, child.Name)
		}
	}
	return text, err
}

func (list inputs) names() []string {
	names := make([]string, len(list))
	for i, in := range list {
		names[i] = in.Name
	}
	return names
}

// entries writes a YAML mapping as an object.
func entries(name string, n *yaml.Node, write func(key string, value *yaml.Node) (string, error)) (string, error) {
	if n.Kind != yaml.MappingNode {
		return "", fmt.Errorf("%s takes keys and values", name)
	}
	var attributes []argument
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0].Value
		value, err := write(key, pair[1])
		if err != nil {
			return "", err
		}
		attributes = append(attributes, argument{hcltext.Key(key), value})
	}
	return object(attributes), nil
}
