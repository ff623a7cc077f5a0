package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
)

// yamlLine matches a line as the parser counts them, which Unicode's separators end too.
var yamlLine = regexp.MustCompile(`.*?(\r\n|[\r\n\x{85}\x{2028}\x{2029}]|$)`)

// insert adds an entry at the end of the list whose key is at pos. It adds lines of text, so that
// every other line, comment and blank stays as it was.
func insert(pos api.Pos, field entry) (*Edit, error) {
	data, err := api.ReadFile(pos.File)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s is not UTF-8; save it as UTF-8 first", pos.File)
	}
	var doc yaml.Node
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", pos.File, err)
	}
	list := valueAt(&doc, pos)
	if list == nil || list.Kind != yaml.SequenceNode || list.Style&yaml.FlowStyle != 0 {
		return nil, fmt.Errorf("%s: a field can be added only to a properties list that has one entry a line, each after a dash", pos)
	}

	lines := yamlLine.FindAllString(string(data), -1)
	// The list's own position may be that of an anchor, so the last entry gives the indent.
	end := list.Content[len(list.Content)-1].Line
	for end > 1 && !strings.HasPrefix(strings.TrimSpace(lines[end-1]), "-") {
		end--
	}
	indent := indentOf(lines[end-1])
	for i := end; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		if text != "" && indentOf(lines[i]) > indent {
			end = i + 1
		} else if text != "" && text[0] != '#' {
			break
		}
	}

	newline := cmp.Or(ending(lines[0]), "\n")
	text, err := encode(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{field.Node}})
	if err != nil {
		return nil, err
	}
	var added strings.Builder
	for _, line := range yamlLine.FindAllString(string(text), -1) {
		if strings.TrimSpace(line) != "" {
			added.WriteString(strings.Repeat(" ", indent))
		}
		added.WriteString(strings.Replace(line, "\n", newline, 1))
	}
	if ending(lines[end-1]) == "" {
		lines[end-1] += newline
	}
	return &Edit{File: pos.File, Line: end + 1, Added: added.String(), Data: []byte(strings.Join(slices.Insert(lines, end, added.String()), ""))}, nil
}

func ending(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// valueAt returns the value of the key at a position, or nil.
func valueAt(n *yaml.Node, pos api.Pos) *yaml.Node {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && child.Value == "properties" && child.Line == pos.Line && child.Column == pos.Column {
			return n.Content[i+1]
		}
		if found := valueAt(child, pos); found != nil {
			return found
		}
	}
	return nil
}
