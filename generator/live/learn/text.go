package learn

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/scaffold"
)

// text is a YAML file that is edited line by line, so that every other line, comment and blank stays as it
// was. Lines are numbered as in the file that was read, whatever has been edited since.
type text struct {
	path string
	// before is nil for a file that does not exist.
	before []byte
	// lines have their line breaks.
	lines []string
	root  yaml.Node

	inserted map[int][]string // before the line of that index
	spliced  map[int][]splice
	removed  map[int]bool
}

// splice is text to put into a line, before the character at a column.
type splice struct {
	column int
	text   string
}

// yamlLine matches a line as the parser counts them, which Unicode's separators end too.
var yamlLine = regexp.MustCompile(`.*?(\r\n|[\r\n\x{85}\x{2028}\x{2029}])|.+`)

const byteOrderMark = "\ufeff"

func readText(path string) (*text, error) {
	data, err := api.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s is not UTF-8; save it as UTF-8 first", path)
	}
	t := &text{
		path: path, before: data, lines: yamlLine.FindAllString(strings.TrimPrefix(string(data), byteOrderMark), -1),
		inserted: map[int][]string{}, spliced: map[int][]splice{}, removed: map[int]bool{},
	}
	if err := yaml.Unmarshal(data, &t.root); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func (t *text) insert(index int, line string) { t.inserted[index] = append(t.inserted[index], line) }

func (t *text) remove(index int) { t.removed[index] = true }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// after returns the file with its edits.
func (t *text) after() []byte {
	var out strings.Builder
	if strings.HasPrefix(string(t.before), byteOrderMark) {
		out.WriteString(byteOrderMark)
	}
	newline := "\n"
	if len(t.lines) > 0 && strings.HasSuffix(t.lines[0], "\r\n") {
		newline = "\r\n"
	}
	for i, line := range append(slices.Clip(t.lines), "") {
		for _, added := range t.inserted[i] {
			if out.Len() > len(byteOrderMark) && !strings.HasSuffix(out.String(), "\n") {
				out.WriteString(newline)
			}
			out.WriteString(added + newline)
		}
		if !t.removed[i] {
			out.WriteString(withSplices(line, t.spliced[i]))
		}
	}
	return []byte(out.String())
}

func withSplices(line string, splices []splice) string {
	letters := []rune(line)
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.column, b.column) })
	for _, s := range slices.Backward(splices) {
		letters = slices.Insert(letters, s.column-1, []rune(s.text)...)
	}
	return string(letters)
}

// topLevel returns a top-level key and its value, or nils.
func (t *text) topLevel(name string) (key, value *yaml.Node, err error) {
	if len(t.root.Content) == 0 {
		return nil, nil, nil
	}
	top := t.root.Content[0]
	if top.Style&yaml.FlowStyle != 0 {
		return nil, nil, fmt.Errorf("%s: the file must have each resource on a line of its own", t.path)
	}
	for i := 0; i+1 < len(top.Content); i += 2 {
		if top.Content[i].Value == name {
			return top.Content[i], top.Content[i+1], nil
		}
	}
	return nil, nil, nil
}

// endOf returns the index of the line after the value of a key in a block mapping.
func (t *text) endOf(key *yaml.Node) int {
	end, indent := key.Line, key.Column-1
	for i := end; i < len(t.lines); i++ {
		line := strings.TrimSpace(t.lines[i])
		// A list may start at its key's own indent.
		inValue := indentOf(t.lines[i]) > indent || indentOf(t.lines[i]) == indent && strings.HasPrefix(line+" ", "- ")
		if line != "" && inValue {
			end = i + 1
		} else if line != "" && line[0] != '#' {
			break
		}
	}
	return end
}

// mappingOf returns the mapping that starts at a position, or nil if that is in another file.
func (t *text) mappingOf(pos api.Pos) *yaml.Node {
	if pos.File != t.path {
		return nil
	}
	return mappingAt(&t.root, pos)
}

// placeOf returns the mapping that takes a field's keys, or nil. For a field that is a group, that is the one
// which includes it, if there is only one.
func (t *text) placeOf(f *model.Field) *yaml.Node {
	pos := f.Def.Pos
	isInsideGroup := f.Parent != nil && f.Parent.Def.Pos.File == pos.File
	if pos.File == t.path || isInsideGroup {
		return t.mappingOf(pos)
	}
	group := strings.TrimSuffix(filepath.Base(pos.File), filepath.Ext(pos.File))
	if found := includesOf(&t.root, group); len(found) == 1 && filepath.Base(filepath.Dir(pos.File)) == "groups" {
		return found[0]
	}
	return nil
}

// includesOf returns the mappings that include a group.
func includesOf(n *yaml.Node, group string) (found []*yaml.Node) {
	for i, child := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		if isKey && child.Value == "include" && n.Content[i+1].Value == group {
			found = append(found, n)
		}
		found = append(found, includesOf(child, group)...)
	}
	return found
}

// has reports whether a mapping has a key, and is to keep it.
func (t *text) has(in *api.Source, key string) bool {
	pos := in.At(key)
	return in.Mentions(key) && (pos.File != t.path || !t.removed[pos.Line-1])
}

// isLearnt reports whether an earlier run has written a key, or scaffold has assumed it, and nobody has taken its mark away.
func (t *text) isLearnt(in *api.Source, key string) bool {
	pos := in.At(key)
	if !in.Mentions(key) || pos.File != t.path {
		return false
	}
	line := strings.TrimSpace(t.lines[pos.Line-1])
	return strings.HasPrefix(line, key+":") && (strings.HasSuffix(line, learntMark) || strings.HasSuffix(line, " # "+scaffold.AssumedMark))
}

// mappingAt returns the mapping that starts at a position, or nil.
func mappingAt(n *yaml.Node, pos api.Pos) *yaml.Node {
	if n.Kind == yaml.MappingNode && n.Line == pos.Line && n.Column == pos.Column {
		return n
	}
	for _, child := range n.Content {
		if found := mappingAt(child, pos); found != nil {
			return found
		}
	}
	return nil
}

// holdsFields has the keys that new ones go before, since their values are long.
var holdsFields = []string{"parameters", "properties", "item_type", "value_type", "update_calls"}

// addKey adds a key to a mapping, in that mapping's own style. Only a line of its own can be marked.
func (t *text) addKey(mapping *yaml.Node, key Key, marked bool) {
	keys := mapping.Content
	if mapping.Style&yaml.FlowStyle != 0 {
		// Where a value ends is not known, but where a key starts is.
		before := keys[min(2, len(keys)-2)]
		t.spliced[before.Line-1] = append(t.spliced[before.Line-1], splice{before.Column, key.String() + ", "})
		return
	}
	last := keys[0]
	for i := 2; i < len(keys) && !slices.Contains(holdsFields, keys[i].Value); i += 2 {
		last = keys[i]
	}
	line := strings.Repeat(" ", last.Column-1) + key.String()
	if marked {
		line += learntMark
	}
	t.insert(t.endOf(last), line)
}

// todoMark starts the comments that learn writes, and takes away again.
const todoMark = "# TODO(learn): "

// addTodo puts a comment above a mapping.
func (t *text) addTodo(mapping *yaml.Node, todo string) {
	line := mapping.Line - 1
	t.insert(line, strings.Repeat(" ", indentOf(t.lines[line]))+todoMark+todo)
}

func (t *text) removeTodos() {
	for i, line := range t.lines {
		if strings.HasPrefix(strings.TrimSpace(line), todoMark) {
			t.remove(i)
		}
	}
}
