package api

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// readTree parses a file. It returns nil if the file cannot be used, and a tree with no root if it
// is empty. All of tfloom's own YAML is read here.
func readTree(path string, addedToRoot *atomic.Int64, diags *Diagnostics) *tree {
	data, err := ReadFile(path)
	if err != nil {
		diags.Errorf(Pos{path, 1, 1}, "%v", err)
		return nil
	}
	root, ok := parseDocument(path, data, diags)
	if !ok {
		return nil
	}
	t := &tree{file: path, addedToRoot: addedToRoot}
	if root != nil {
		t.root = expander{t, diags}.expand(root, 0, nil)
	}
	if t.refused {
		return nil
	}
	return t
}

// ReadFile reads a definition file that is within the size limit.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a regular file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
	}
	return os.ReadFile(path)
}

// parseDocument returns the one document of a file, or nil if it has none.
func parseDocument(path string, data []byte, diags *Diagnostics) (root *yaml.Node, ok bool) {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var doc yaml.Node
		err := dec.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return root, true
		}
		if err != nil {
			reportSyntax(path, data, err, diags)
			return nil, false
		}
		if isNull(doc.Content[0]) {
			continue
		}
		if root != nil {
			diags.Errorf(Pos{path, doc.Line, doc.Column}, "a second YAML document starts here; a file holds one")
			return nil, false
		}
		root = doc.Content[0]
	}
}

// expander replaces aliases and merge keys with copies, within the limits, and finds repeated keys.
type expander struct {
	*tree
	diags *Diagnostics
}

// expand returns n, or a copy of it if it is reached through an alias.
func (x expander) expand(n *yaml.Node, depth int, alias *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		alias, n = cmp.Or(alias, n), n.Alias
		n.Anchor = "" // only an anchor that nothing refers to stays, for checkText to find
	}
	if alias != nil {
		if !x.admit(n, depth, cause{x.pos(alias), "aliases"}, x.diags) {
			return n
		}
		clone := *n
		clone.Content, clone.Anchor = slices.Clone(n.Content), "" // the original has the anchor
		n = &clone
	} else if !x.withinDepth(depth, x.pos(n), x.diags) {
		return n
	}
	// A merge drops a collection's tag, so a misspelt !remove must be found before it.
	if n.Kind != yaml.ScalarNode && hasStrayTag(n) {
		x.diags.Errorf(x.pos(n), "%s", strayTagMessage(n))
	}
	for i, child := range n.Content {
		n.Content[i] = x.expand(child, depth+1, alias)
	}
	if n.Kind == yaml.MappingNode && !x.refused {
		x.settleKeys(n)
	}
	return n
}

// settleKeys drops repeated keys with an error, and lays merge keys under the written ones.
func (x expander) settleKeys(n *yaml.Node) {
	var merged []*yaml.Node
	seen := make(map[string]*yaml.Node, len(n.Content)/2)
	kept := n.Content[:0]
	for k, v := range pairs(n) {
		switch first := seen[k.Value]; {
		case k.Tag == "!!merge" && v.Kind == yaml.SequenceNode:
			merged = append(merged, v.Content...)
		case k.Tag == "!!merge":
			merged = append(merged, v)
		case first != nil && k.Kind == yaml.ScalarNode:
			hint := ""
			if k.Value == "name" {
				hint = " (a new list entry starts with a dash)"
			}
			x.diags.Errorf(x.pos(k), "the key %s is repeated; it is first on line %d%s", k.Value, first.Line, hint)
		default:
			// The parser gives the key a comment that stands where the value should start.
			if k.LineComment != "" && v.LineComment == "" && (isBlank(v) || v.Line > k.Line) {
				v.LineComment = k.LineComment
			}
			seen[k.Value] = k
			kept = append(kept, k, v)
		}
	}
	for _, base := range merged {
		if base.Kind != yaml.MappingNode {
			x.diags.Errorf(x.pos(base), "<< must refer to keys and values, but refers to %s", describe(base))
		}
		for k, v := range pairs(base) {
			if seen[k.Value] == nil {
				seen[k.Value] = k
				kept = append(kept, k, v)
			}
		}
	}
	n.Content = kept
}
