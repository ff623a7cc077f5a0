package module

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/target"
)

// Change is one difference between two revisions of a module that its callers can meet.
type Change struct {
	// Rule names the kind of change, such as module-input-removed.
	Rule string
	// Breaking is true if a call that worked may now fail, or may plan something.
	Breaking bool
	// Variants has the variants that it is true of.
	Variants []string
	// Subject is the path of an input, or the name of an output or a resource. It is empty for a whole variant.
	Subject string
	// Message is Markdown.
	Message string
	// Pos is the definition behind it: in the new revision, unless that lacks it.
	Pos api.Pos
}

// Changes compares two revisions of a module downstream. Neither may have errors.
func Changes(before, after *target.Input) []Change {
	old, _ := resolve(before)
	current, _ := resolve(after)
	c := &comparison{}
	for _, was := range old {
		c.variant = was.name
		if i := slices.IndexFunc(current, func(v *variant) bool { return v.name == was.name && v.dir == was.dir }); i < 0 {
			c.add("variant-removed", true, "", was.pos, "the variant is gone from %s", cmp.Or(was.dir, ".")+"/")
		} else {
			c.provider(was, current[i])
			c.inputs(was, current[i])
			c.resources(was, current[i])
			c.outputs(was, current[i])
		}
	}
	return c.changes
}

type comparison struct {
	variant string
	changes []Change
}

// formatted is an argument of a message that is Markdown already.
type formatted string

// add notes a change, or that one more variant has it. Strings among args come from definitions, so
// they are shown as code.
func (c *comparison) add(rule string, breaking bool, subject string, pos api.Pos, format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = markdown.Code(text)
		}
	}
	change := Change{"module-" + rule, breaking, nil, subject, fmt.Sprintf(format, args...), pos}
	i := slices.IndexFunc(c.changes, func(other Change) bool {
		return other.Rule == change.Rule && other.Subject == subject && other.Message == change.Message
	})
	if i < 0 {
		i, c.changes = len(c.changes), append(c.changes, change)
	}
	c.changes[i].Variants = append(c.changes[i].Variants, c.variant)
}

func (c *comparison) provider(was, now *variant) {
	from, to := was.provider.source, now.provider.source
	// A placeholder was never published, so no call has installed it.
	if !strings.EqualFold(from, to) && !strings.HasPrefix(from, api.PlaceholderNamespace+"/") {
		c.add("provider", true, "", now.pos, "the module needs the provider %s in place of %s", to, from)
	}
}

// promise is what a caller may count on of one input.
type promise struct {
	pos                    api.Pos
	parent, kind, fallback string
	required               bool
	rules                  []rule
}

// promises has a variant's inputs by path. An entry and its shared values count as one.
func promises(of *variant) map[string]promise {
	all := map[string]promise{}
	for _, v := range of.variables {
		for p := range v.places() {
			if v.role == shared && len(p.trail) > 1 {
				break
			}
			at := promise{pos: cmp.Or(p.Pos, of.pos), kind: p.typeWith("object"), rules: p.rules()}
			at.fallback, at.required = v.shown(p)
			at.fallback = cmp.Or(at.fallback, p.inheritedFrom)
			if len(p.trail) > 1 {
				at.parent = p.path[:strings.LastIndexByte(p.path, '.')]
			} else {
				at.kind = v.wrap(at.kind)
			}
			all[p.path] = at
		}
	}
	return all
}

func (c *comparison) inputs(was, now *variant) {
	old, current := promises(was), promises(now)
	// What is inside a block that comes or goes needs no word of its own.
	has := func(all map[string]promise, path string) bool {
		_, found := all[path]
		return found || path == ""
	}
	for _, path := range slices.Sorted(maps.Keys(old)) {
		if a := old[path]; has(current, path) {
			c.input(path, a, current[path])
		} else if has(current, a.parent) {
			c.add("input-removed", true, path, a.pos, "the input %s is gone", path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(current)) {
		b := current[path]
		switch {
		case has(old, path) || !has(old, b.parent):
		case b.required:
			c.add("input-required", true, path, b.pos, "the new input %s is required", path)
		default:
			c.add("input-added", false, path, b.pos, "the input %s is new", path)
		}
	}
}

func (c *comparison) input(path string, a, b promise) {
	if a.kind != b.kind {
		c.add("input-type", true, path, b.pos, "the type of the input %s changes from %s to %s", path, a.kind, b.kind)
		return
	}
	if b.required && !a.required {
		c.add("input-required", true, path, b.pos, "the input %s becomes required", path)
	} else if a.fallback != b.fallback && !a.required {
		c.add("input-default", true, path, b.pos, "the default of the input %s changes from %s to %s", path, cmp.Or(oneLine(a.fallback), "null"), cmp.Or(oneLine(b.fallback), "null"))
	}
	for _, r := range b.rules {
		if !slices.ContainsFunc(a.rules, r.covers) {
			c.add("input-narrowed", true, path, b.pos, "the input %s must now %s", path, formatted(r.words(markdown.Code)))
		}
	}
}

func (c *comparison) resources(was, now *variant) {
	for _, a := range was.resources {
		i := slices.IndexFunc(now.resources, func(b *resource) bool { return b.address() == a.address() && (a.key == nil) == (b.key == nil) })
		switch {
		case i < 0:
			c.add("resource-removed", true, a.name, a.pos, "%s is gone, so its objects are destroyed", a.address())
		case a.renamed != now.resources[i].renamed:
			c.add("renames", true, a.name, now.resources[i].pos, "create_before_destroy changes, so every entry of %s is replaced under a new name", a.name)
		default:
			c.fields(a, now.resources[i], a.inputs, now.resources[i].inputs)
		}
	}
}

// fields finds the values that a module starts or stops giving by itself, and those that now count
// in a name in another way.
func (c *comparison) fields(was, now *resource, old, current inputs) {
	for _, a := range old {
		b, path := current.named(a.Name), now.name+"."+a.Path()
		if b == nil {
			c.fields(was, now, a.inside, nil)
		}
		if a.fixed != "" && (b == nil || b.fixed == "" && b.fallback != a.fixed) {
			c.add("value", true, path, now.pos, "%s is no longer always %s", path, oneLine(a.fixed))
		}
	}
	for _, b := range current {
		a, path, pos := old.named(b.Name), now.name+"."+b.Path(), cmp.Or(b.Pos, now.pos)
		if a == nil {
			if value := cmp.Or(b.fixed, b.fallback); value != "" {
				c.add("value", true, path, pos, "%s, which was unset, becomes %s", path, oneLine(value))
			}
			c.fields(was, now, nil, b.inside)
			continue
		}
		if a.fixed != b.fixed && b.fixed != "" {
			c.add("value", true, path, pos, "%s is now always %s", path, oneLine(b.fixed))
		}
		if was.naming(a) != now.naming(b) {
			c.add("renames", true, path, pos, "%s counts in names in another way, so each entry that sets it is replaced", path)
		}
		c.fields(was, now, a.inside, b.inside)
	}
}

// naming is how an input counts in a name, apart from the inputs inside it.
func (res *resource) naming(in *input) string {
	if in.fixed != "" && !in.given {
		return ""
	}
	alone := *in
	alone.inside, alone.fixed = nil, ""
	return strings.Join(res.facts(inputs{&alone}, "entry"), "")
}

func (c *comparison) outputs(was, now *variant) {
	for _, a := range was.outputs {
		i := slices.IndexFunc(now.outputs, func(b *result) bool { return b.name == a.name })
		if i < 0 {
			c.add("output-removed", true, a.name, a.pos, "the output %s is gone", a.name)
			continue
		}
		b := now.outputs[i]
		if a.of.name != b.of.name || a.field.Path() != b.field.Path() || a.field.Kind != b.field.Kind {
			c.add("output-changed", true, a.name, b.pos, "the output %s holds another field or type", a.name)
		} else if b.sensitive && !a.sensitive {
			c.add("output-changed", true, a.name, b.pos, "the output %s becomes sensitive", a.name)
		}
	}
}
