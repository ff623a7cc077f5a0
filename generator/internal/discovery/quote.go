package discovery

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// textKeys are the keys of OpenAPI that hold text, or a list of texts.
var textKeys = []string{
	"openapi", "version", "title", "summary", "description", "name", "operationId", "format", "pattern", "tags", "required",
}

// quoteTexts puts quotes around what OpenAPI defines as text and YAML would read as something else,
// as in version: 1.0. It edits in place, so that later errors have the right lines.
func quoteTexts(data []byte) []byte {
	var root yaml.Node
	if yaml.Unmarshal(data, &root) != nil {
		return data // the OpenAPI reader says what is wrong
	}
	bare := bareTexts(&root, false)
	if len(bare) == 0 {
		return data
	}
	// From the right, so that a quote does not move the columns of those still to come.
	slices.SortFunc(bare, func(a, b *yaml.Node) int { return cmp.Compare(b.Column, a.Column) })
	var lines [][]rune
	for line := range strings.Lines(string(data)) {
		lines = append(lines, []rune(line))
	}
	for _, n := range bare {
		if n.Line > len(lines) {
			continue
		}
		line, value := lines[n.Line-1], []rune(n.Value)
		start, end := n.Column-1, n.Column-1+len(value)
		if end <= len(line) && slices.Equal(line[start:end], value) {
			lines[n.Line-1] = slices.Replace(line, start, end, []rune(`"`+n.Value+`"`)...)
		}
	}
	return []byte(string(slices.Concat(lines...)))
}

// bareTexts finds the scalars to quote. inVariables is true inside a server's variables.
func bareTexts(n *yaml.Node, inVariables bool) (found []*yaml.Node) {
	if n.Kind != yaml.MappingNode {
		for _, child := range n.Content {
			found = append(found, bareTexts(child, inVariables)...)
		}
		return found
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := n.Content[i].Value, n.Content[i+1]
		// A parameter's required is a Boolean, and a schema's is a list of names.
		isFlag := key == "required" && value.Kind == yaml.ScalarNode
		isValue := (key == "enum" || key == "default") && (inVariables || scalarAt(n, "type") == String)
		if isValue || slices.Contains(textKeys, key) && !isFlag {
			found = append(found, notText(value)...)
		}
		// A server has an address, unlike a schema with a property called variables.
		ofServer := key == "variables" && scalarAt(n, "url") != ""
		found = append(found, bareTexts(value, inVariables || ofServer)...)
	}
	return found
}

// notText returns a scalar, or those of a list's items, that YAML reads as a number, a Boolean or a date.
func notText(n *yaml.Node) []*yaml.Node {
	candidates := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		candidates = slices.Clone(n.Content)
	}
	return slices.DeleteFunc(candidates, func(n *yaml.Node) bool {
		return n.Kind != yaml.ScalarNode || n.Tag == "!!str" || n.Tag == "!!null"
	})
}

// scalarAt returns the text of a mapping's key, or "" if that is no scalar.
func scalarAt(mapping *yaml.Node, key string) string {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1].Value
		}
	}
	return ""
}
