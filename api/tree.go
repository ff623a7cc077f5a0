package api

import (
	"iter"
	"strconv"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// tree is a parsed file, perhaps with nodes of other files merged in. It has no aliases.
type tree struct {
	root *yaml.Node
	file string
	// foreign gives the file of each node that came from an override or a field group.
	foreign map[*yaml.Node]string

	// added and addedToRoot count the bytes that were copied in. A tree past a limit is refused.
	added       int64
	addedToRoot *atomic.Int64
	refused     bool
}

func (t *tree) pos(n *yaml.Node) Pos {
	file, ok := t.foreign[n]
	if !ok {
		file = t.file
	}
	return Pos{file, n.Line, n.Column}
}

// adopt returns a copy of another tree's node that still knows its file. The copy is to lie at depth,
// and is of no use if the tree is refused afterwards.
func (t *tree) adopt(from *tree, n *yaml.Node, depth int, by cause, diags *Diagnostics) *yaml.Node {
	clone := *n
	clone.Content = nil
	if !t.admit(n, depth, by, diags) {
		return &clone
	}
	clone.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		clone.Content[i] = t.adopt(from, child, depth+1, by, diags)
	}
	if t.foreign == nil {
		t.foreign = map[*yaml.Node]string{}
	}
	t.foreign[&clone] = from.pos(n).File
	return &clone
}

// pairs yields a mapping's keys and values.
func pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(k, v *yaml.Node) bool) {
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// keyIndex returns the index of a key among a mapping's content, or -1.
func keyIndex(n *yaml.Node, key string) int {
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// text returns the scalar under a mapping's key, or "".
func text(n *yaml.Node, key string) string {
	if i := keyIndex(n, key); i >= 0 {
		return n.Content[i+1].Value
	}
	return ""
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// isBlank reports whether nothing at all was written, not even null.
func isBlank(n *yaml.Node) bool { return isNull(n) && n.Value == "" }

// isPlain reports a scalar that has no quotes and no tag.
func isPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 }

// describe names a node in a message.
func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.MappingNode:
		return "keys and values"
	case yaml.SequenceNode:
		return "a list"
	}
	return strconv.Quote(n.Value)
}
