package scaffold

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// TodoMark starts each comment about something that the description does not settle.
const TodoMark = "TODO(scaffold): "

// entry is a YAML mapping under construction, whose keys keep their order.
type entry struct{ *yaml.Node }

func newEntry() entry { return entry{&yaml.Node{Kind: yaml.MappingNode}} }

// set adds a key, unless its value is false or empty.
func (e entry) set(key string, value any) entry {
	node := &yaml.Node{}
	switch v := value.(type) {
	case entry:
		node = v.Node
	case []entry:
		node.Kind = yaml.SequenceNode
		for _, item := range v {
			node.Content = append(node.Content, item.Node)
		}
	default:
		if value == false || value == "" {
			return e
		}
		_ = node.Encode(value) // text, flags and lists of text always encode
	}
	e.Content = append(e.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, node)
	return e
}

// AssumedMark is the comment on a key that rests only on what a description leaves out. learn may remove such a key.
const AssumedMark = "assumed"

// assume marks the key that was last set.
func (e entry) assume() { e.Content[len(e.Content)-1].LineComment = AssumedMark }

// assumedTrue is the value of a flag that has that mark.
func assumedTrue() entry {
	return entry{&yaml.Node{Kind: yaml.ScalarNode, Value: "true", LineComment: AssumedMark}}
}

// todo puts a comment above the entry.
func (e entry) todo(format string, args ...any) {
	e.HeadComment = strings.TrimPrefix(e.HeadComment+"\n"+TodoMark+strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " "), "\n")
}

func encode(node *yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(node); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

// get returns a key's scalar value, or "".
func (e entry) get(key string) string {
	for i := 0; i < len(e.Content); i += 2 {
		if e.Content[i].Value == key {
			return e.Content[i+1].Value
		}
	}
	return ""
}

// insert is set for a key that should stand before any nested fields.
func (e entry) insert(key string, value any) {
	added, at := newEntry().set(key, value).Content, len(e.Content)
	for i := len(e.Content) - 2; i >= 0; i -= 2 {
		if slices.Contains([]string{"properties", "item_type", "value_type", "enum_values"}, e.Content[i].Value) {
			at = i
		}
	}
	e.Content = slices.Insert(e.Content, at, added...)
}
