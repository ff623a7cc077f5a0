package api

import (
	"fmt"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"
)

// Value is YAML whose type depends on the field that it belongs to, such as a default.
type Value struct {
	Pos  Pos
	Node *yaml.Node
}

// JSON reads the value as a piece of an API's JSON. Numbers are int64 or float64.
func (v *Value) JSON(diags *Diagnostics) any {
	return (&tree{file: v.Pos.File}).json(v.Node, diags)
}

func (t *tree) json(n *yaml.Node, diags *Diagnostics) any {
	switch n.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for k, v := range pairs(n) {
			object[k.Value] = t.json(v, diags)
		}
		return object
	case yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = t.json(item, diags)
		}
		return items
	}
	value, err := jsonScalar(n)
	if err != nil {
		diags.Errorf(t.pos(n), "%v", err)
	}
	return value
}

// booleanWords are Booleans in YAML 1.1 and text in 1.2. In capitals they are taken for an enum's values.
var booleanWords = []string{"yes", "no", "on", "off", "Yes", "No", "On", "Off"}

// jsonScalar reads a scalar whose type only its spelling can tell. A number must be spelled as it
// will be sent, since 1.10 or 0644 may be a version or a file mode.
func jsonScalar(n *yaml.Node) (any, error) {
	switch {
	case isNull(n):
		return nil, nil
	case n.Tag == "!!bool":
		return ParseBool(n.Value)
	case n.Tag == "!!int" || n.Tag == "!!float":
		if whole, err := ParseInt(n.Value); err == nil && strconv.FormatInt(whole, 10) == n.Value {
			return whole, nil
		}
		if number, err := ParseFloat(n.Value); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == n.Value {
			return number, nil
		}
		return nil, fmt.Errorf("%s would not stay as written; put quotes around text, "+
			"or write a number in its shortest decimal form, within 64 bits", n.Value)
	case isPlain(n) && slices.Contains(booleanWords, n.Value):
		return nil, fmt.Errorf("%s could be text or a Boolean; put quotes around it, or write true or false", n.Value)
	}
	return n.Value, nil
}
