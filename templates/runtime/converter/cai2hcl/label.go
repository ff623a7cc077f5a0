package cai2hcl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// label gives each resource a label of its own, and drops those that repeat an earlier one. It
// returns the names of the assets whose objects get a resource.
func label(resources []*resource) (managed map[string]bool) {
	seen, labels, managed := map[string]bool{}, names{}, map[string]bool{}
	for _, r := range resources {
		key, text := r.asset.name+" "+r.asset.assetType, mapping.LastSegment(r.asset.name)
		if r.policy != nil {
			key += " policy"
		}
		if r.policy != nil && r.IAM.Kind == iam.BindingKind {
			b := r.policy.Bindings[0]
			key, text = fmt.Sprint(key, b.Role, b.Condition), text+"_"+mapping.LastSegment(b.Role)
		}
		switch {
		case r.form == nil:
		case seen[key]:
			r.notef("not converted again: an earlier asset has this name")
			r.form = nil
		default:
			seen[key], r.label = true, labels.claim(r.Mapping.Type, text)
			managed[r.asset.name] = managed[r.asset.name] || r.policy == nil
		}
	}
	return managed
}

// names hands out identifiers. It holds the last number that was tried for each.
type names map[string]int

// claim returns a valid identifier like text that is new within a kind.
func (n names) claim(kind, text string) string {
	base := identifier(text)
	name := base
	for n[kind+"."+name] > 0 {
		n[kind+"."+base]++
		name = base + "_" + strconv.Itoa(n[kind+"."+base])
	}
	n[kind+"."+name] = 1
	return name
}

// identifier returns the nearest thing to text that is a plain HCL identifier.
func identifier(text string) string {
	name := strings.Map(func(c rune) rune {
		if c == '-' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
			return c
		}
		return '_'
	}, text)
	if name == "" || name[0] <= '9' {
		return "_" + name
	}
	return name
}
