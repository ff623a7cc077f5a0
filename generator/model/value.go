package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// values gives the YAML values in a field's definition the field's type.
func (b *builder) values(f *Field) {
	def := f.Def
	convert := func(key string, v *api.Value, as func(*Field, *yaml.Node) (any, error)) any {
		if v == nil {
			return nil
		}
		out, err := as(f, v.Node)
		if err != nil {
			b.diags.Errorf(v.Pos, "%s of %s: %v", key, def.Name, err)
		}
		return out
	}
	f.Default = convert("default_value", def.DefaultValue, attribute)
	if text, isText := f.Default.(string); isText && strings.Contains(text, `\`) {
		f.Default = b.backslashes(def, text)
	}
	f.ServerDefault = convert("server_default", def.ServerDefault, attribute)
	f.Select = b.jsonObject("select", def.Select)
	for _, item := range def.ServerItems {
		f.ServerItems = append(f.ServerItems, mapping.ServerItem{Value: convert("server_items", item.Value, listItem), If: condition(item.Condition)})
	}
	for _, key := range def.ServerKeys {
		f.ServerKeys = append(f.ServerKeys, mapping.ServerKey{Key: key.Key, Prefix: key.Prefix, Value: key.Value, Reserved: key.Reserved, If: condition(key.Condition)})
	}
	if def.HoldsJSONText() {
		f.JSONKeys, f.ServerKeys = f.ServerKeys, nil
	}
	for _, guard := range def.ServerOwned {
		f.ServerOwned = append(f.ServerOwned, condition(guard.Condition))
	}
}

// onlyEscapes matches text such as \n, which can only stand for a line break or a tab.
var onlyEscapes = regexp.MustCompile(`^(\\[nrt])+$`)

// backslashes settles a default that holds a backslash. Magic Modules reads every default as the
// inside of a Go string. Here quotes mean what they do in YAML, and a doubtful case is named.
func (b *builder) backslashes(def *api.Field, text string) string {
	escaped, err := strconv.Unquote(`"` + text + `"`)
	if err != nil {
		return text
	}
	const doubt = "default_value of %s: %s could hold backslashes or escapes; " +
		"write '%s' for backslashes, or \"%s\" for escapes"
	value := def.DefaultValue
	plain := value.Node.Style == 0
	switch {
	case plain && onlyEscapes.MatchString(text):
		return escaped
	case plain:
		b.diags.Errorf(value.Pos, doubt, def.Name, text, text, text)
	case value.Node.Style == yaml.DoubleQuotedStyle && onlyEscapes.MatchString(text):
		b.diags.Warnf(value.Pos, "default_value of %s is the text %s, which Magic Modules reads as an escape; "+
			"write '%s' for the text, or \"%s\" for the escape", def.Name, text, text, text)
	}
	return text
}

// attribute reads YAML as a value of the field.
func attribute(f *Field, n *yaml.Node) (any, error) {
	switch f.Kind {
	case mapping.Block:
		item, err := listItem(f, n)
		return []any{item}, err
	case mapping.List, mapping.Blocks, mapping.NamedBlocks:
		if n.Kind != yaml.SequenceNode {
			return nil, fmt.Errorf("%s takes a list", f.Name)
		}
		items := make([]any, len(n.Content))
		for i, child := range n.Content {
			var err error
			if items[i], err = listItem(f, child); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return leaf(f, f.Kind, n)
}

// listItem reads YAML as one item or block of the field.
func listItem(f *Field, n *yaml.Node) (any, error) {
	if !f.Kind.Nested() {
		return leaf(f, f.Elem, n)
	}
	if n.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s takes attributes and their values", f.Name)
	}
	attrs := mapping.Object{}
	for _, child := range f.Children {
		if child.Default != nil {
			attrs[child.Name] = child.Default
		}
	}
	written := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		name := api.Snake(n.Content[i].Value)
		child := Named(f.Children, name)
		if child == nil && findDef(f.Def.Children(), []string{name}) != nil {
			continue // this version lacks the field
		} else if child == nil {
			return nil, fmt.Errorf("%s has no field %s%s", f.Name, name, api.Suggest(name, names(f.Children)))
		}
		if written[name] {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		written[name] = true
		var err error
		if attrs[name], err = attribute(child, n.Content[i+1]); err != nil {
			return nil, err
		}
	}
	return attrs, nil
}

func leaf(f *Field, kind mapping.Kind, n *yaml.Node) (any, error) {
	if kind == mapping.Map {
		return textMap(f, n)
	}
	if !isSingle(n) {
		return nil, fmt.Errorf("%s takes a single value; put quotes around text such as null or [a]", f.Name)
	}
	if len(f.Enum) > 0 && n.Value != "" && !slices.Contains(f.Enum, n.Value) {
		return nil, fmt.Errorf("%q is not among the enum_values%s", n.Value, api.Suggest(n.Value, f.Enum))
	}
	return Scalar(kind, n.Value)
}

func isSingle(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag != "!!null" }

func textMap(f *Field, n *yaml.Node) (any, error) {
	if n.Kind != yaml.MappingNode || slices.ContainsFunc(n.Content, func(n *yaml.Node) bool { return !isSingle(n) }) {
		return nil, fmt.Errorf("%s takes keys with text values", f.Name)
	}
	entries := mapping.Object{}
	for pair := range slices.Chunk(n.Content, 2) {
		entries[pair[0].Value] = pair[1].Value
	}
	return entries, nil
}

// Scalar reads text from a YAML file as a single value of a kind. Text stays as it was written.
func Scalar(kind mapping.Kind, text string) (value any, err error) {
	switch kind {
	case mapping.Int:
		value, err = api.ParseInt(text)
	case mapping.Float:
		value, err = api.ParseFloat(text)
	case mapping.Bool:
		value, err = api.ParseBool(text)
	default:
		value = text
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}

// jsonObject reads YAML as a piece of the API's JSON.
func (b *builder) jsonObject(key string, v *api.Value) mapping.Object {
	if v == nil {
		return nil
	}
	if v.Node.Kind != yaml.MappingNode {
		b.diags.Errorf(v.Pos, "%s must hold keys and values", key)
	}
	return mapping.AsObject(v.JSON(&b.diags))
}

func condition(c api.Condition) mapping.Condition {
	matches := func(patterns map[string]string) (out []mapping.Match) {
		for _, path := range slices.Sorted(maps.Keys(patterns)) {
			out = append(out, mapping.Match{Path: snakePath(path), Pattern: patterns[path]})
		}
		return out
	}
	return mapping.Condition{Set: snakePath(c.WhenSet), When: matches(c.When), Unless: matches(c.Unless)}
}
