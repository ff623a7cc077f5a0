package api

import (
	"slices"

	"gopkg.in/yaml.v3"
)

// removeTag, as a key's value, deletes the key. On a named list entry it deletes the entry.
const removeTag = "!remove"

// wholeKeys hold data rather than definitions, so a patch replaces them and does not merge.
var wholeKeys = []string{"validation", "item_validation", "default_value", "server_default", "select", "body", "update"}

// fieldLists always merge by name, and an entry that matches no name must be a whole new field.
var fieldLists = []string{"properties", "parameters", "virtual_fields"}

// patcher lays one tree's nodes over another's.
type patcher struct {
	*tree
	diags *Diagnostics
}

// merge returns base with patch laid over it. Both nodes belong to the patcher's tree.
func (p patcher) merge(base, patch *yaml.Node, key string) *yaml.Node {
	switch {
	case base.Kind != patch.Kind || slices.Contains(wholeKeys, key):
		return patch
	case patch.Kind == yaml.MappingNode:
		p.mergeKeys(base, patch)
		return base
	case patch.Kind == yaml.SequenceNode && len(patch.Content) > 0 && (slices.Contains(fieldLists, key) || entryName(patch.Content[0]) != ""):
		p.mergeEntries(base, patch, key)
		return base
	}
	return patch
}

func (p patcher) mergeKeys(base, patch *yaml.Node) {
	for k, v := range pairs(patch) {
		switch i := keyIndex(base, k.Value); {
		case v.Tag == removeTag && i < 0:
			p.diags.Errorf(p.pos(k), "there is no key %s to remove", k.Value)
		case v.Tag == removeTag:
			base.Content = slices.Delete(base.Content, i, i+2)
		case i < 0:
			base.Content = append(base.Content, k, v)
		case isNull(v) && lostText(v) != "":
			p.diags.Errorf(p.pos(v), "%s", lostText(v))
		case isNull(v), k.Value == "name" && v.Value == base.Content[i+1].Value:
		default:
			if base.Content[i+1] = p.merge(base.Content[i+1], v, k.Value); base.Content[i+1] == v {
				base.Content[i] = k
			}
		}
	}
}

func (p patcher) mergeEntries(base, patch *yaml.Node, key string) {
	seen := map[string]*yaml.Node{}
	for _, entry := range patch.Content {
		name := entryName(entry)
		// An entry may be removed and then added anew.
		if id := name + " " + text(entry, "exact_version"); name != "" && entry.Tag != removeTag {
			if first := seen[id]; first != nil {
				p.diags.Errorf(p.pos(entry), "the entry %s is repeated; it is first on line %d", name, first.Line)
			}
			seen[id] = entry
		}
		i, ambiguous := matchingEntry(base, entry)
		whole := !slices.Contains(fieldLists, key) || keyIndex(entry, "type") >= 0 || keyIndex(entry, "include") >= 0
		switch {
		case ambiguous:
			p.diags.Errorf(p.pos(entry), "%s has several entries named %s; say which to patch with its exact_version", key, name)
		case i >= 0 && entry.Tag == removeTag:
			base.Content = slices.Delete(base.Content, i, i+1)
		case i >= 0:
			p.mergeKeys(base.Content[i], entry)
		case whole && entry.Tag != removeTag:
			base.Content = append(base.Content, entry)
		default:
			names := make([]string, len(base.Content))
			for j, n := range base.Content {
				names[j] = entryName(n)
			}
			p.diags.Errorf(p.pos(entry), "the patch matches nothing: %s has no entry %q (a new field needs a type)%s",
				key, name, Suggest(name, names))
		}
	}
}

// matchingEntry returns the index of the entry that a patch's entry names, or -1. A field may be
// declared once for each version, and then the patch's exact_version picks one.
func matchingEntry(list, patch *yaml.Node) (index int, ambiguous bool) {
	name, version := entryName(patch), text(patch, "exact_version")
	var named []int
	for i, entry := range list.Content {
		if name == "" || entryName(entry) != name {
			continue
		}
		own := text(entry, "exact_version")
		if version != "" && own == version {
			return i, false
		}
		// A whole field for another version is a new entry.
		if isNew := own != "" && version != "" && keyIndex(patch, "type") >= 0; !isNew {
			named = append(named, i)
		}
	}
	if len(named) == 0 {
		return -1, false
	}
	return named[0], len(named) > 1
}

func entryName(n *yaml.Node) string { return text(n, "name") }
