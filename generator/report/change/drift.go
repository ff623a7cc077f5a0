package change

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target/docs"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// equality compares which values count as the same.
func (c *comparison) equality(old, f *model.Field) {
	was, now := equalizer(c.old.resource, old), equalizer(c.new.resource, f)
	pos := fieldAt(f, "diff_suppress_func", "state_func", "link")
	switch {
	case was == nil:
	case now == nil:
		c.find(suppressRemoved, f.Path(), pos, "is no longer compared by %s", hookName(was))
	case !sameHook(was, now):
		c.find(suppressChanged, f.Path(), pos, "is compared by %s in place of %s", hookName(now), hookName(was))
	}
	if old.Orderless() && !f.Orderless() && !old.Set {
		c.find(suppressRemoved, f.Path(), f.Pos, "now depends on the order of its items")
	}
}

// equalizer returns what makes two spellings of a field's value equal, or nil.
func equalizer(r *model.Resource, f *model.Field) *model.Hook {
	if h := cmp.Or(r.HookIn(&f.Equal), r.HookIn(&f.Normalize)); h != nil {
		return h
	}
	if f.Link != "" {
		return &model.Hook{Ref: "link: " + f.Link}
	}
	return nil
}

func hookName(h *model.Hook) string {
	return markdown.Code(cmp.Or(h.Ref, h.Builtin))
}

// server compares what the server is known to add or change by itself.
func (c *comparison) server(old, f *model.Field) {
	if slices.ContainsFunc(f.ServerOwned, always) {
		return
	}
	switch {
	case old.ServerDefault == nil || f.Required || holds(unset(f), old.ServerDefault) || holds(f.ServerDefault, old.ServerDefault):
	case f.ServerDefault != nil || !f.Computed:
		c.find(defaultWithdrawn, f.Path(), fieldAt(f, "server_default"), "no longer takes %s to mean the same as leaving it out", docs.Value(old, old.ServerDefault))
	}
	for _, was := range old.ServerItems {
		if !slices.ContainsFunc(f.ServerItems, func(now mapping.ServerItem) bool { return holds(now.Value, was.Value) && implies(was.If, now.If) }) {
			c.find(itemWithdrawn, f.Path(), fieldAt(f, "server_items"), "no longer expects the server to add %s%s", docs.Value(old, was.Value), docs.While(was.If))
		}
	}
	for _, was := range old.AddedKeys() {
		if !slices.ContainsFunc(f.AddedKeys(), func(now mapping.ServerKey) bool { return covers(now, was) }) {
			c.find(itemWithdrawn, f.Path(), fieldAt(f, "server_keys"), "no longer expects the server to add %s%s", docs.ServerKey(was), docs.While(was.If))
		}
	}
	for _, now := range f.ServerKeys {
		if now.Reserved && !slices.ContainsFunc(old.ServerKeys, func(was mapping.ServerKey) bool { return was.Reserved && covers(was, now) }) {
			c.find(validationAdded, f.Path(), fieldAt(f, "server_keys"), "now refuses %s", docs.ServerKey(now))
		}
	}
	for _, was := range old.ServerOwned {
		if !slices.ContainsFunc(f.ServerOwned, func(now mapping.Condition) bool { return implies(was, now) }) {
			c.find(itemWithdrawn, f.Path(), fieldAt(f, "server_owned"), "no longer expects the server to change it%s", docs.While(was))
		}
	}
	if old.CreateOnly && !f.CreateOnly {
		c.find(itemWithdrawn, f.Path(), f.Pos, "no longer keeps the value that it was created with")
	}
}

func always(c mapping.Condition) bool { return implies(mapping.Condition{}, c) }

// implies reports whether b is sure to hold whenever a does.
func implies(a, b mapping.Condition) bool {
	subset := func(some, all []mapping.Match) bool {
		return !slices.ContainsFunc(some, func(m mapping.Match) bool { return !slices.Contains(all, m) })
	}
	return (b.Set == "" || b.Set == a.Set) && subset(b.When, a.When) && subset(b.Unless, a.Unless)
}

func covers(wide, narrow mapping.ServerKey) bool {
	named := wide.Key != "" && wide.Key == narrow.Key || wide.Key == "" && strings.HasPrefix(cmp.Or(narrow.Key, narrow.Prefix), wide.Prefix)
	return named && (wide.Value == "" || wide.Value == narrow.Value) && implies(narrow.If, wide.If)
}

// holds reports whether a value has all of an earlier one. A block may have gained fields since.
func holds(value, earlier any) bool {
	switch earlier := earlier.(type) {
	case mapping.Object:
		for name, v := range earlier {
			if !holds(mapping.AsObject(value)[name], v) {
				return false
			}
		}
		return mapping.AsObject(value) != nil
	case []any:
		return slices.EqualFunc(mapping.Items(value), earlier, holds)
	}
	return reflect.DeepEqual(value, earlier)
}
