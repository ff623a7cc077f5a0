package api

import "gopkg.in/yaml.v3"

// Limits on the YAML that is read.
const (
	MaxFileSize = 8 << 20
	// MaxDepth counts YAML levels. A nested field takes two, and an Array of objects three.
	MaxDepth = 400
	// MaxAdded is the number of bytes that aliases, field groups and overrides may add to one file.
	MaxAdded = 8 << 20
	// MaxAddedToRoot is the number that they may add to all of a root's files together.
	MaxAddedToRoot = 32 << 20
	// nodeSize stands for a node's punctuation and indentation, so that copies without text count too.
	nodeSize = 16
)

// cause is the alias, include or override that asks for a copy.
type cause struct {
	pos Pos
	// kind is a plural, such as "aliases".
	kind string
}

// admit counts the copy of one node at a depth, and reports whether the tree may have it. Only the
// first refusal is reported.
func (t *tree) admit(n *yaml.Node, depth int, by cause, diags *Diagnostics) bool {
	if !t.withinDepth(depth, by.pos, diags) {
		return false
	}
	const message = "%s expand to more than the limit of %d MiB for %s"
	size := int64(len(n.Value) + nodeSize)
	t.added += size
	if t.added > MaxAdded {
		t.refused = true
		diags.Errorf(by.pos, message, by.kind, MaxAdded>>20, "a file")
	} else if total := t.addedToRoot.Add(size); total > MaxAddedToRoot {
		t.refused = true
		if isFirst := total-size <= MaxAddedToRoot; isFirst {
			diags.Errorf(by.pos, message, by.kind, MaxAddedToRoot>>20, "a root")
		}
	}
	return !t.refused
}

func (t *tree) withinDepth(depth int, at Pos, diags *Diagnostics) bool {
	if depth > MaxDepth && !t.refused {
		t.refused = true
		diags.Errorf(at, "nesting is deeper than the limit of %d levels", MaxDepth)
	}
	return !t.refused
}
