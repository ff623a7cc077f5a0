package api

import (
	"maps"
	"slices"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// group is a field that a product's resources share.
type group struct {
	// tree is nil if the group's files cannot be used.
	tree     *tree
	included atomic.Bool
}

// includer replaces each field that has an include key with a patched copy of that field group.
type includer struct {
	patcher
	groups map[string]*group
	// open lists the groups being included, to catch one that includes itself.
	open []string
}

// fields expands the includes under a resource or field, which lies at depth.
func (in includer) fields(n *yaml.Node, depth int) {
	for k, v := range pairs(n) {
		switch {
		case slices.Contains(fieldLists, k.Value) && v.Kind == yaml.SequenceNode:
			for i, field := range v.Content {
				v.Content[i] = in.field(field, depth+2)
			}
			v.Content = slices.DeleteFunc(v.Content, func(n *yaml.Node) bool { return n == nil })
		case k.Value == "item_type" || k.Value == "value_type":
			if expanded := in.field(v, depth+1); expanded != nil {
				n.Content[keyIndex(n, k.Value)+1] = expanded
			}
		}
	}
}

// field returns the expanded field, or nil if its group cannot be used.
func (in includer) field(n *yaml.Node, depth int) *yaml.Node {
	i := keyIndex(n, "include")
	if i < 0 {
		in.fields(n, depth)
		return n
	}
	name, pos := n.Content[i+1].Value, in.pos(n.Content[i])
	g := in.groups[name]
	if g == nil {
		near := Suggest(name, slices.Sorted(maps.Keys(in.groups)))
		in.diags.Errorf(pos, "there is no groups/%s.yaml in the product's folder%s", name, near)
		return nil
	}
	if slices.Contains(in.open, name) {
		in.diags.Errorf(pos, "the field group %s includes itself", name)
		return nil
	}
	g.included.Store(true)
	if g.tree == nil {
		return nil
	}
	base := in.adopt(g.tree, g.tree.root, depth, cause{pos, "field groups"}, in.diags)
	if in.refused {
		return nil
	}
	inner := in
	inner.open = append(slices.Clip(in.open), name)
	if base = inner.field(base, depth); base == nil {
		return nil
	}
	if base.Kind != yaml.MappingNode {
		return base // decoding says what is wrong with it
	}
	n.Content = slices.Delete(n.Content, i, i+2)
	in.fields(n, depth)
	return in.merge(base, n, "")
}
