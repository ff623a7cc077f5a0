package api

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on one definition file.
const (
	MaxFileSize = 8 << 20
	// MaxDepth counts YAML levels. A nested field takes two, and an Array of objects three.
	MaxDepth = 400
	// MaxAliasNodes counts the nodes that aliases and field groups add to a file.
	MaxAliasNodes = 500_000
)

// readTree parses a file. It returns nil if the file cannot be used.
func readTree(path string, diags *Diagnostics) *tree {
	data, err := ReadFile(path)
	if err != nil {
		diags.Errorf(Pos{path, 1, 1}, "%v", err)
		return nil
	}
	return parseTree(path, data, diags)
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

const emptyFile = "the file is empty"

func parseTree(path string, data []byte, diags *Diagnostics) *tree {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var doc yaml.Node
		err := dec.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			reportSyntax(path, data, err, diags)
			return nil
		}
		if isNull(doc.Content[0]) {
			continue
		}
		if root != nil {
			diags.Errorf(Pos{path, doc.Line, doc.Column}, "a second YAML document starts here; a file holds one definition")
			return nil
		}
		root = doc.Content[0]
	}
	if root == nil {
		diags.Errorf(Pos{path, 1, 1}, emptyFile)
		return nil
	}
	t := &tree{file: path}
	x := expander{tree: t, diags: diags}
	if t.root = x.expand(root, 0, false); x.refused {
		return nil
	}
	return t
}

// expander replaces aliases and merge keys with copies, within the limits, and finds repeated keys.
type expander struct {
	*tree
	diags   *Diagnostics
	copied  int
	refused bool
}

func (x *expander) expand(n *yaml.Node, depth int, aliased bool) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		n, aliased = n.Alias, true
	}
	if aliased {
		clone := *n
		clone.Content = append([]*yaml.Node(nil), n.Content...)
		n = &clone
		x.copied++
	}
	switch {
	case x.refused:
	case depth > MaxDepth:
		x.refused = true
		x.diags.Errorf(x.pos(n), "nesting is deeper than the limit of %d levels", MaxDepth)
	case x.copied > MaxAliasNodes:
		x.refused = true
		x.diags.Errorf(x.pos(n), "aliases expand to more than the limit of %d nodes", MaxAliasNodes)
	}
	if x.refused {
		return n
	}
	if n.Style&yaml.TaggedStyle != 0 {
		x.checkTag(n)
	}
	for i, child := range n.Content {
		n.Content[i] = x.expand(child, depth+1, aliased)
	}
	if n.Kind == yaml.MappingNode && !x.refused {
		x.settleKeys(n)
	}
	return n
}

// checkTag finds a misspelt !remove, or text whose first word is lost. Some of Magic Modules' files
// still have Ruby's tags.
func (x *expander) checkTag(n *yaml.Node) {
	if n.Tag != removeTag && !strings.HasPrefix(n.Tag, "!!") && !strings.HasPrefix(n.Tag, "!ruby/") {
		x.diags.Warnf(x.pos(n), "%s is read as a YAML tag, and has no effect%s", n.Tag,
			cmp.Or(Suggest(n.Tag, []string{removeTag}), "; put quotes around text that starts with !"))
	}
}

// settleKeys drops repeated keys with an error, and lays merge keys under the written ones.
func (x *expander) settleKeys(n *yaml.Node) {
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
