package learn

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// judgeDefaults says, for each field, what the server does when it is left out, and how a removal gets there.
func (l *learner) judgeDefaults() {
	for f := range model.Walk(l.Resource.Fields) {
		p := l.probeOf(f)
		if p == nil {
			// A field that is skipped may still have a default.
			p = &probe{learner: l, field: f}
		}
		isOptional := f.Def != nil && !f.Required && f.Labels == nil && !slices.Contains(live.AddressFields(l.Resource), f)
		if !isOptional || l.err != nil {
			continue
		}
		// With a TODO, an earlier run's ignore_read stays.
		isUnread := f.NoRead || p.hasKey("ignore_read") || p.hasTodo() && f.Def.IgnoreRead
		if !isUnread && !p.hasKey("output") {
			p.judgeDefault()
		}
	}
}

// hasKey reports whether a finding gives the field one of some keys.
func (p *probe) hasKey(names ...string) bool {
	return slices.ContainsFunc(p.Findings, func(f *Finding) bool {
		return f.Field == p.field && slices.ContainsFunc(f.Keys, func(k Key) bool { return slices.Contains(names, k.Name) })
	})
}

func (p *probe) judgeDefault() {
	f, seen := p.field, p.sightings(p.field)
	if f.Default != nil {
		return // it is always sent
	}
	var first sighting
	// A field that the bare object has is seen unset only beside another that stands in for it.
	if len(seen) > 0 && (f.Parent != nil || seen[0].cause == nil) {
		first = seen[0]
	}
	usual := p.withoutAdditions(first.value)
	// other is the first sighting of another value, or -1.
	other := slices.IndexFunc(seen, func(s sighting) bool { return !sameItems(p.withoutAdditions(s.value), usual) })
	// An update that changed nothing has lost what the create gave.
	updateLosesIt := other >= 0 && seen[other].cause == nil && !isBlank(usual)
	switch {
	case p.varies(f) && !isBlank(usual):
		p.sendZeros(p.found(f, first.write, "the server chooses a value").set("default_from_api", true))
		p.quirks.set(f, "chosen", true)
	case updateLosesIt:
		p.mustBeSent(first, seen[other])
	case slices.Contains(p.companions, f):
		p.mustBeSent(first, first)
	case other >= 0:
		p.followsOthers(first, usual, seen[other])
	case !isBlank(usual):
		p.hasDefault(first)
	case p.isEmptyJSON(first.value):
		p.readsAsEmptyJSON(first.write, usual)
	case p.clearing != nil:
		p.hasNoDefault()
	}
}

func (p *probe) readsAsEmptyJSON(write *exchange, usual any) {
	finding := p.found(p.field, write, "unset, it reads as %s", show(usual))
	if p.clearing == nil || p.clearing.clears(empty) {
		finding.set("server_default", live.JSON(usual))
	} else {
		finding.set("default_from_api", true).Text += ", and no update brings that back"
	}
	p.quirks.set(p.field, "default", usual)
}

// hasNoDefault is for a field that is empty while unset, so that only its removal may need a key.
func (p *probe) hasNoDefault() {
	f, c := p.field, p.clearing
	switch {
	case c.outcomes[omitted] == generic.Refused && !c.clears(empty) && !c.clears(null):
		p.found(f, c.requests[omitted], "every update must hold it").set("required", true)
	case p.sayHowToClear():
	case c.requests[empty] != nil:
		p.found(f, c.requests[empty], "no update clears it, so removing it leaves it as it is").set("default_from_api", true)
	case !p.hasTodo() && !p.authorSays(f, "default_from_api"):
		p.found(f, c.requests[omitted], "not every way to clear it could be tried").Todo =
			"It is not known what clears this. Say so with nullable or send_empty_value, or set default_from_api if nothing does."
	}
}

// isEmptyJSON reports whether a field of JSON text reads as {} or [], which is not the same as no text.
func (p *probe) isEmptyJSON(v any) bool {
	return p.field.Kind == mapping.String && (mapping.AsObject(v) != nil || mapping.Items(v) != nil)
}

// withoutAdditions takes out of a value the keys or items that the server is known to add to any.
func (p *probe) withoutAdditions(v any) any {
	if keys, adds := p.quirks.get(p.field, "add_keys").(mapping.Object); adds && mapping.AsObject(v) != nil {
		rest := mapping.Copy(mapping.AsObject(v))
		for key := range keys {
			delete(rest, key)
		}
		return rest
	}
	if added := mapping.Items(p.quirks.get(p.field, "add_items")); added != nil {
		return slices.DeleteFunc(slices.Clone(mapping.Items(v)), func(item any) bool {
			return slices.ContainsFunc(added, func(other any) bool { return same(other, item) })
		})
	}
	return v
}

// defaultAttribute returns a default as the definition writes it, or nil if it cannot.
func (p *probe) defaultAttribute(json any) any {
	v, err := p.attribute(p.field, json)
	outsideEnum := func(v any) bool { return len(p.field.Enum) > 0 && !slices.Contains(p.field.Enum, mapping.Text(v)) }
	isUnlisted := slices.ContainsFunc(mapping.Items(v), outsideEnum) || isText(v) && outsideEnum(v)
	if err != nil || p.field.Kind.Nested() || isUnlisted {
		return nil
	}
	if list := mapping.Items(v); list != nil && p.quirks.get(p.field, "reverse") != nil {
		slices.SortFunc(list, func(a, b any) int { return strings.Compare(mapping.Text(a), mapping.Text(b)) })
	}
	return v
}

// noteDefault gives the fake a default, in an order that is the same in every run.
func (p *probe) noteDefault(json any) {
	if list := slices.Clone(mapping.Items(json)); list != nil && p.quirks.get(p.field, "reverse") != nil {
		slices.SortFunc(list, func(a, b any) int { return strings.Compare(live.JSON(a), live.JSON(b)) })
		json = list
	}
	p.quirks.set(p.field, "default", json)
}

// canReset reports whether an update that sends the default brings it back. For an immutable field, a
// replacement does.
func (p *probe) canReset() bool {
	return p.clearing == nil || p.clearing.outcomes[usualValue] == generic.Cleared
}

func (p *probe) hasDefault(first sighting) {
	f, value := p.field, p.defaultAttribute(first.value)
	finding := p.found(f, first.write, "unset, it is %s", show(first.value))
	p.noteDefault(first.value)
	if value == nil || !p.canReset() || f.Computed || !p.works {
		finding.set("default_from_api", true)
	} else {
		finding.set("server_default", value)
	}
	p.sendZeros(finding)
}

// sendZeros lets false and 0 reach the server, for a field in which they are not what unset means.
func (p *probe) sendZeros(finding *Finding) {
	if hasZero(p.field) {
		p.foundOfResource(finding, "send_zeros", true)
	}
}

// mustBeSent is for a default that only a create gives, or that updates must repeat.
func (p *probe) mustBeSent(first, after sighting) {
	finding := p.found(p.field, after.write, "unset, it is %s, and updates must say so", show(first.value))
	p.noteDefault(first.value)
	if value := p.defaultAttribute(first.value); value != nil && p.field.Kind < mapping.Map && !p.field.Computed {
		finding.set("default_value", value)
	} else {
		finding.set("default_from_api", true)
	}
	p.sendZeros(finding)
	if !slices.Contains(p.companions, p.field) {
		p.blankedBy = after.write
	}
}

// followsOthers is for a field whose value, while unset, depends on another.
func (p *probe) followsOthers(first sighting, usual any, other sighting) {
	f := p.field
	cause := "another field"
	if other.cause != nil {
		cause = other.cause.Path()
	}
	finding := p.found(f, other.write, "unset, it is %s, but %s beside %s", showOf(f, first.value), showOf(f, other.value), cause)
	finding.set("default_from_api", true)
	// What follows from the bare object's own made-up values is no default to go back to.
	followsBase := other.cause != nil && synth.Get(p.bare.config, other.cause) != nil
	if isBlank(usual) || followsBase {
		p.quirks.set(f, "chosen", true)
		p.sendZeros(finding)
		if !followsBase && p.clearing != nil && !f.Kind.Nested() && p.sayHowToClear() {
			finding.set("clear_on_removal", true)
		}
		return
	}
	p.noteDefault(first.value)
	if value := p.defaultAttribute(first.value); value != nil && p.clearing != nil && p.canReset() {
		finding.set("clear_on_removal", true).set("server_default", value)
	}
	p.sendZeros(finding)
}

// hasZero reports whether a field is a number or a flag.
func hasZero(f *model.Field) bool {
	return f.Kind == mapping.Bool || f.Kind == mapping.Int || f.Kind == mapping.Float
}
