package change

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target/docs"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// fields compares the fields of a block that both sides have. parent is the new block, or nil.
func (c *comparison) fields(olds, news []*model.Field, parent *model.Field) {
	for _, f := range news {
		if old := model.Named(olds, f.Name); old != nil {
			c.field(old, f)
		} else {
			c.fieldAdded(f)
		}
	}
	for _, old := range olds {
		if model.Named(news, old.Name) == nil {
			c.fieldRemoved(old, parent)
		}
	}
}

func (c *comparison) fieldAdded(f *model.Field) {
	promoted := c.earlier(c.new).field(f) != nil
	if promoted {
		c.say(Promoted, f.Path(), "promoted from a less stable version")
	} else {
		c.say(Added, f.Path(), "added (%s)", outline(f))
		c.touched = slices.AppendSeq(c.touched, model.Walk([]*model.Field{f}))
	}
	if !f.Settable() || f.Parent != nil && !c.old.field(f.Parent).Settable() {
		return
	}
	switch {
	case f.Required:
		c.find(newRequired, f.Path(), fieldAt(f, "required"), "is new and required")
	case !f.Replaces() || f.ServerDefault != nil && (f.Default == nil || reflect.DeepEqual(f.Default, f.ServerDefault)):
	case f.Default != nil:
		c.find(immutableDefault, f.Path(), fieldAt(f, "default_value"), "is new, forces replacement and defaults to %s", docs.Value(f, f.Default))
	case !f.Computed && f.ReadPath() != "" && f.Labels == nil && len(f.ServerOwned)+len(f.ServerItems)+len(f.AddedKeys()) == 0 && !promoted:
		c.find(defaultUnknown, f.Path(), f.Pos, "is new, optional and forces replacement, and says nothing of the server's default")
	}
	c.newGroups(f)
}

func outline(f *model.Field) string {
	words := []string{"optional", strings.ToLower(docs.TypeOf(f))}
	if !f.Settable() {
		words[0] = "output"
	} else if f.Required {
		words[0] = "required"
	}
	if f.Settable() && f.Replaces() {
		words = append(words, "forces replacement")
	}
	return strings.Join(words, ", ")
}

func (c *comparison) fieldRemoved(old, parent *model.Field) {
	c.say(Removed, old.Path(), "removed")
	if moved := c.later(c.new).field(old); moved != nil {
		c.find(betaOnly, old.Path(), fieldAt(moved, "min_version", "exact_version"), "is no longer in the %s version", c.new.resource.Product.Version.Name)
		return
	}
	pos := c.new.resource.Def.At("properties")
	if parent != nil {
		pos = parent.Pos
	}
	c.find(fieldRemoved, old.Path(), pos, "was removed")
}

func (c *comparison) field(old, f *model.Field) {
	c.describe(old, f)
	if !sameType(old, f) {
		c.find(typeChanged, f.Path(), fieldAt(f, "is_set", "type"), "changed from %s to %s", docs.TypeOf(old), docs.TypeOf(f))
		if !old.Kind.Nested() || !f.Kind.Nested() {
			return
		}
	}
	c.visibility(old, f)
	parentSettable := f.Parent == nil || f.Parent.Settable() && old.Parent.Settable()
	switch {
	case !parentSettable:
	case f.Output && !old.Output:
		c.find(becomesOutput, f.Path(), fieldAt(f, "output"), "can no longer be set")
	case f.Required && !old.Required:
		c.find(becomesRequired, f.Path(), fieldAt(f, "required"), "is now required")
	case (old.Computed || old.Output) && f.Optional() && !f.Computed && !slices.ContainsFunc(f.ServerOwned, always):
		c.find(computedRemoved, f.Path(), fieldAt(f, "default_from_api"), "no longer takes the server's value when it is left out")
	case old.Optional() && f.Optional():
		c.defaults(old, f)
	}
	if old.Settable() && f.Settable() {
		c.replacement(old, f)
		c.limits(old, f)
		c.constraints(old, f)
		c.equality(old, f)
		c.server(old, f)
	}
	c.fields(old.Children, f.Children, f)
}

// sameType compares as Terraform does, to which a single block is a list.
func sameType(old, f *model.Field) bool {
	if old.Kind.Nested() && f.Kind.Nested() {
		return old.Set == f.Set
	}
	return docs.TypeOf(old) == docs.TypeOf(f)
}

// newly reports whether a test has become true of a field, and not because it has of the block around it.
func newly(old, f *model.Field, test func(*model.Field) bool) bool {
	return test(f) && !test(old) && (f.Parent == nil || !test(f.Parent) || test(old.Parent))
}

func (c *comparison) visibility(old, f *model.Field) {
	if newly(old, f, func(f *model.Field) bool { return f.Sensitive }) {
		c.find(becomesSensitive, f.Path(), fieldAt(f, "sensitive", "write_only"), "is now sensitive")
	} else if newly(old, f, func(f *model.Field) bool { return !f.Sensitive }) {
		c.find(nowVisible, f.Path(), f.Pos, "is no longer sensitive")
	}
	if newly(old, f, func(f *model.Field) bool { return f.ReadPath() == "" && f.EntryOf == nil }) && !legacyWriteOnly(old) {
		c.find(becomesUnread, f.Path(), fieldAt(f, "ignore_read", "url_param_only", "client_side"), "is no longer read")
	}
	if old.ConfigModeAttr && !f.ConfigModeAttr && f.Settable() {
		c.find(typeChanged, f.Path(), f.Pos, "can no longer be written as an attribute")
	}
}

// legacyWriteOnly recognises Magic Modules' older way to declare a field that was never in state.
func legacyWriteOnly(f *model.Field) bool { return f.Def != nil && f.Def.WriteOnlyLegacy }

func (c *comparison) replacement(old, f *model.Field) {
	if !f.Replaces() && !old.CannotClear() && f.CannotClear() && !old.Replaces() {
		c.find(becomesImmutable, f.Path(), fieldAt(f, "update"), "now forces replacement when it is removed")
	}
	if !f.Replaces() && !old.Replaces() && !onlyWith(old) && onlyWith(f) {
		c.find(becomesImmutable, f.Path(), fieldAt(f, "update"), "now forces replacement when it changes alone")
	}
	// A block that is frozen whole forces replacement for its fields too.
	frozen := f.Frozen && !old.Frozen && slices.ContainsFunc(f.Children, func(child *model.Field) bool {
		was := model.Named(old.Children, child.Name)
		return was != nil && child.Settable() && child.Replaces() && !was.Replaces()
	})
	inherited := f.Parent != nil && c.found(becomesImmutable, f.Parent)
	if (f.Replaces() && !old.Replaces() || frozen) && !inherited {
		pos := fieldAt(f, "immutable", "create_only")
		if def := c.new.resource.Def; def.Immutable && !c.old.resource.Def.Immutable {
			pos = def.At("immutable")
		}
		c.find(becomesImmutable, f.Path(), pos, "now forces replacement")
	}
}

func onlyWith(f *model.Field) bool {
	return slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return len(r.OnlyWith) > 0 })
}

// found reports whether a block, or one around it, has a finding of the rule.
func (c *comparison) found(rule *Rule, block *model.Field) bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool {
		return f.Rule == rule && f.Resource == c.new.name && strings.HasPrefix(block.Path()+".", f.Field+".")
	})
}

func (c *comparison) defaults(old, f *model.Field) {
	if f.Name == c.new.resource.Table.DeletionPolicy && f.Parent == nil && old.Def == nil {
		return // deletion reports it
	}
	if lost := without(old.Settings, f.Settings); len(lost) > 0 {
		c.find(defaultChanged, f.Path(), fieldAt(f, "provider_default"), "no longer defaults to the provider's %s", markdown.Codes(lost, "or"))
	}
	if reflect.DeepEqual(old.Default, f.Default) || reflect.DeepEqual(unset(old), unset(f)) {
		return
	}
	show := func(f *model.Field) string {
		if f.Default == nil {
			return "nothing"
		}
		return docs.Value(f, f.Default)
	}
	c.find(defaultChanged, f.Path(), fieldAt(f, "default_value"), "defaults to %s in place of %s", show(f), show(old))
}

// unset returns the value that leaving a field out stands for, or nil if that is not known.
func unset(f *model.Field) any {
	switch {
	case f.Default != nil:
		return f.Default
	case f.ServerDefault != nil:
		return f.ServerDefault
	case f.Computed || f.Nullable:
		return nil
	}
	return mapping.Zero(f.Kind)
}
