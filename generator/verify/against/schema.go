package against

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
)

// Has reports whether the other provider has any type that a definition gives.
func (c *Comparison) Has(r *model.Resource) bool {
	return slices.ContainsFunc(kindsOf(r), func(k *kind) bool { return c.theirSchemas.Of(k.Type) != nil })
}

// CanSet reports whether the other provider lets a configuration set a field of a resource.
func (c *Comparison) CanSet(r *model.Resource, f *model.Field) bool {
	schema := c.theirSchemas.Of(plugin.Type{Name: r.Type})
	if schema == nil {
		return false
	}
	block := schema.Block
	for name := range strings.SplitSeq(f.Path(), ".") {
		a := block[name]
		if a == nil || !a.Required && !a.Optional {
			return false
		}
		block = a.Block()
	}
	return true
}

// OwnIdentities lists the types of a definition whose identity the other provider cannot read.
func (c *Comparison) OwnIdentities(r *model.Resource) (names []string) {
	for _, k := range kindsOf(r) {
		if theirs := c.theirSchemas.Of(k.Type); theirs != nil && !theirs.ReadsIdentityOf(c.ourSchemas.Of(k.Type)) {
			names = append(names, k.Name)
		}
	}
	return names
}

// CompareSchemas compares the resources that a definition gives.
func (c *Comparison) CompareSchemas(r *model.Resource) (found []*Difference) {
	for _, k := range kindsOf(r) {
		if k.Data {
			continue
		}
		report := func(path []string, detail string) {
			subject := strings.Join(append([]string{k.Name}, path...), ".")
			if k.Name == r.Type && len(path) > 0 {
				subject = strings.Join(path, ".")
			}
			found = append(found, &Difference{Kind: InSchema, Field: k.fieldAt(path), Check: InSchema, Subject: subject, Detail: detail})
		}
		ours, theirs := c.ourSchemas.Of(k.Type), c.theirSchemas.Of(k.Type)
		if theirs == nil {
			report(nil, "only ours has it")
			continue
		}
		if !ours.ReadsIdentityOf(theirs) {
			report(nil, "theirs stores an identity of a newer version, so Terraform would refuse to give ours its state")
		}
		compareBlocks(nil, ours.Block, theirs.Block, false, report)
	}
	return found
}

// compareBlocks reports what makes a configuration valid for only one provider, and what only theirs
// hides. All of our block is hidden if it is inside a sensitive attribute.
func compareBlocks(at []string, ours, theirs plugin.Block, hidden bool, report func(path []string, detail string)) {
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		if ours[name] == nil {
			report(append(slices.Clip(at), name), "only theirs has it")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		path := append(slices.Clip(at), name)
		our, their := ours[name], theirs[name]
		if len(at) == 0 && (name == "id" || name == "timeouts" && their == nil) {
			continue // the SDK gives these to each of our resources
		}
		if their == nil {
			report(path, "only ours has it")
			continue
		}
		if a, b := describe(our), describe(their); a != b {
			report(path, fmt.Sprintf("ours is %s, theirs %s", a, b))
		}
		if their.Sensitive && !our.Sensitive && !hidden {
			report(path, "only theirs is sensitive")
		}
		if our.Block() != nil && their.Block() != nil {
			compareBlocks(path, our.Block(), their.Block(), hidden || our.Sensitive, report)
		}
	}
}

func describe(a *plugin.Attribute) string {
	text := "an output"
	if a.Required {
		text = "a required"
	} else if a.Optional {
		text = "an optional"
	}
	if a.WriteOnly {
		text += " write-only"
	}
	text += " " + a.Type.FriendlyName()
	if a.MinItems > 1 {
		text += fmt.Sprintf(" with at least %d", a.MinItems)
	}
	if a.MaxItems > 0 {
		text += fmt.Sprintf(" with at most %d", a.MaxItems)
	}
	return text
}
