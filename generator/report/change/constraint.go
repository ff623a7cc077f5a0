package change

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
)

// constraints finds the rules between fields that a configuration which was valid can break.
// Such a configuration sets no new field, so those do not count.
func (c *comparison) constraints(old, f *model.Field) {
	c.newGroups(f)
	for _, path := range c.old.arguments(model.Dotted(f.Conflicts...)) {
		other := c.old.at(path)
		known := slices.Contains(model.Dotted(old.Conflicts...), path) || slices.Contains(model.Dotted(other.Conflicts...), f.Path()) ||
			c.hadGroup(exactlyOne, func(group []string) bool { return slices.Contains(group, path) && slices.Contains(group, f.Path()) })
		if !known && c.first("conflicts", []string{path, f.Path()}) {
			c.find(newConflict, f.Path(), fieldAt(f, "conflicts"), "now conflicts with %s", markdown.Code(path))
		}
	}
	needed := slices.DeleteFunc(without(model.Dotted(f.RequiredWith...), model.Dotted(old.RequiredWith...)), func(path string) bool { return c.wasSet(path, old) })
	if len(needed) > 0 {
		c.find(newRequiredWith, f.Path(), fieldAt(f, "required_with"), "now requires %s", markdown.Codes(needed, "and"))
	}
}

func exactlyOne(f *model.Field) []string { return members(f, f.ExactlyOneOf) }
func atLeastOne(f *model.Field) []string { return members(f, f.AtLeastOneOf) }

// members lists a group as the SDK does, with the field that names it.
func members(f *model.Field, paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(append(model.Dotted(paths...), f.Path()))))
}

// newGroups checks the groups that a field names. The block around it is one that both sides have.
func (c *comparison) newGroups(f *model.Field) {
	if group := exactlyOne(f); group != nil {
		existing := c.old.arguments(group)
		same := func(was []string) bool { return slices.Equal(c.new.arguments(was), existing) }
		onlyOneWasSet := len(existing) == 1 && c.wasSet(existing[0], f)
		followedFromOthers := c.hadGroup(atLeastOne, same) && c.excludedEachOther(existing)
		held := onlyOneWasSet || followedFromOthers || c.hadGroup(exactlyOne, same)
		if !held && c.first("exactly_one_of", group) {
			c.find(newExactlyOne, f.Path(), fieldAt(f, "exactly_one_of"), "now needs exactly one of %s", markdown.Codes(group, "or"))
		}
	}
	if group := atLeastOne(f); group != nil {
		within := func(was []string) bool { return len(without(c.new.arguments(was), group)) == 0 }
		anyWasSet := slices.ContainsFunc(group, func(path string) bool { return c.wasSet(path, f) })
		held := anyWasSet || c.hadGroup(atLeastOne, within) || c.hadGroup(exactlyOne, within)
		if !held && c.first("at_least_one_of", group) {
			c.find(newAtLeastOne, f.Path(), fieldAt(f, "at_least_one_of"), "now needs at least one of %s", markdown.Codes(group, "or"))
		}
	}
}

// hadGroup reports whether the test is true of a group that held before. A group none of whose
// members is left says nothing about the others.
func (c *comparison) hadGroup(of func(*model.Field) []string, test func([]string) bool) bool {
	for f := range model.Walk(c.old.fields) {
		if group := of(f); len(c.new.arguments(group)) > 0 && test(group) {
			return true
		}
	}
	return false
}

func (c *comparison) excludedEachOther(paths []string) bool {
	conflicts := func(a, b string) bool { return slices.Contains(model.Dotted(c.old.at(a).Conflicts...), b) }
	for i, a := range paths {
		if slices.ContainsFunc(paths[:i], func(b string) bool { return !conflicts(a, b) && !conflicts(b, a) }) {
			return false
		}
	}
	return true
}

// wasSet reports whether every earlier configuration that had f's block set the field at path.
func (c *comparison) wasSet(path string, f *model.Field) bool {
	other := c.old.at(path)
	if other == nil {
		return false
	}
	for ; other != nil && !strings.HasPrefix(f.Path(), other.Path()+"."); other = other.Parent {
		if !other.Required {
			return false
		}
	}
	return true
}

// first reports whether a constraint on these fields is met for the first time.
func (c *comparison) first(key string, paths []string) bool {
	name := key + " " + strings.Join(slices.Sorted(slices.Values(paths)), " ")
	if slices.Contains(c.groups, name) {
		return false
	}
	c.groups = append(c.groups, name)
	return true
}

// arguments keeps the paths of the fields that the unit lets a configuration set.
func (u *unit) arguments(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return u.at(path) == nil || !u.at(path).Settable() })
}
