package learn

import (
	"maps"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// way is how an update may ask for a field to be unset. Its text is the quirk that says what comes of it.
type way string

const (
	omitted way = "omitted"
	null    way = "on_null"
	empty   way = "on_empty"
	// usualValue sends what the server gives a new object.
	usualValue way = "usual"
)

// stored is the outcome of an empty value that the server keeps as a value. The others are generic's.
const stored = "stored"

// clearing has, for each way, its outcome and the request that showed it.
type clearing struct {
	outcomes map[way]string
	requests map[way]*exchange
}

// tryClearing gives an object a value and then asks for it to be unset, in each way.
func (p *probe) tryClearing(value choice) {
	f, c := p.field, p.carrier
	s := p.plan(f)
	defer p.discard(s)
	set, _ := p.with(s, value)
	unset, removable := s.maker.Without(set, f)
	if p.atCreate {
		s.config = set
	}
	if !removable || !p.create(s) {
		return
	}
	p.clearing = &clearing{outcomes: map[way]string{}, requests: map[way]*exchange{}}
	for _, w := range []way{omitted, null, empty, usualValue} {
		if w == usualValue && (isBlank(p.usual) || f.Kind.Nested()) {
			continue
		}
		isSet := slices.Contains(s.given, f) && p.took(p.outcome(s, s.created, set))
		if !isSet && !p.took(p.updateTo(s, set)) {
			return // the value cannot be put back, so the other ways stay unknown
		}
		before := p.outcome(s, s.created, set)
		x := p.update(s, c.call, f, p.clearingBody(s, unset, w, before.sent))
		outcome := p.judgeClearing(w, before, p.outcome(s, x, set))
		p.clearing.outcomes[w], p.clearing.requests[w] = outcome, x
		if w == omitted && outcome == generic.Cleared {
			p.blankedBy = x
		}
		refusesOmission := w == omitted && outcome == generic.Refused // the field is then in every update
		if w != usualValue && outcome != stored && !refusesOmission && p.err == nil {
			p.quirks.set(f, string(w), outcome)
		}
	}
}

// tryClearingUnseen is for a field that no read shows. All that can be known is which ways the server takes.
func (p *probe) tryClearingUnseen(accepted attempt) {
	f := p.field
	if f.Required || f.Parent != nil || p.guide.Entries[f].OneWay {
		return
	}
	s := p.plan(f)
	defer p.discard(s)
	if !p.create(s) {
		return
	}
	send := func(w way) *exchange {
		return p.update(s, p.carrier.call, f, p.clearingBody(s, s.config, w, accepted.sent))
	}
	plain, ifNullable := p.ways()
	refusal := send(plain)
	if refusal.OK() || plain == omitted {
		return
	}
	p.quirks.set(f, string(plain), generic.Refused)
	switch {
	case f.Kind != mapping.Map && send(ifNullable).OK():
		p.found(f, refusal, "an empty value is refused, and null is not").set("nullable", true)
	case plain == null && send(empty).OK():
		p.found(f, refusal, "null is refused, and an empty value is not").set("send_empty_value", true)
	case !p.authorSays(f, "server_default") && !p.authorSays(f, "default_from_api"):
		p.found(f, refusal, "the server refuses each way to clear it").Todo =
			"No update clears this. Say what does with server_default, or let a removal keep it with default_from_api."
	}
}

func (p *probe) clearingBody(s *specimen, unset synth.Config, w way, sent any) mapping.Object {
	body, path := p.updateBody(s, unset, p.carrier.call, p.field), p.carrier.pathIn(p.field)
	if parent := p.field.Parent; parent != nil && mapping.Dig(body, p.carrier.pathIn(parent)) == nil {
		setAt(body, p.carrier.pathIn(parent), mapping.Object{})
	}
	switch w {
	case omitted:
		deleteAt(body, path)
	case null:
		setAt(body, path, nil)
	case empty:
		setAt(body, path, emptyLike(sent))
	case usualValue:
		setAt(body, path, p.usual)
	}
	return body
}

func (p *probe) judgeClearing(w way, before, after attempt) string {
	switch {
	case !after.request.OK():
		return generic.Refused
	case sameItems(after.got, before.got) && (w != empty || !isBlank(before.sent)):
		return generic.Kept
	case w == empty && isBlank(after.got) && after.got != nil:
		return stored
	case isBlank(after.got) || sameItems(after.got, p.usual):
		return generic.Cleared
	}
	// The server has chosen a value anew, or has cleared only a part.
	if p.varies(p.field) && !p.field.Kind.Nested() {
		return generic.Cleared
	}
	return generic.Kept
}

// clears reports whether a way leaves the field empty, or as it is in a new object.
func (c *clearing) clears(w way) bool {
	return c.outcomes[w] == generic.Cleared || c.outcomes[w] == stored
}

// ways returns how the provider clears the field with no key, and how it does with nullable.
func (p *probe) ways() (plain, ifNullable way) {
	isMergePatch := p.carrier.call.Method == http.MethodPatch && !p.carrier.call.Mask
	switch {
	case p.carrier.routed && p.field.Parent != nil:
		return omitted, omitted
	case p.carrier.routed && isMergePatch:
		return empty, null
	case p.carrier.routed:
		return empty, omitted
	case isMergePatch:
		return null, null
	}
	return omitted, null
}

// sayHowToClear adds the key, if any, with which removing a field that has no default unsets it. It reports
// false if nothing does.
func (p *probe) sayHowToClear() bool {
	f, c := p.field, p.clearing
	plain, ifNullable := p.ways()
	mayBeNullable := f.Kind != mapping.Map && c.outcomes[ifNullable] == generic.Cleared
	// To a server that has null for an unset number or flag, 0 and false are values.
	zeroIsAValue := p.usual == nil && c.outcomes[empty] == stored && hasZero(f)
	switch {
	case zeroIsAValue && mayBeNullable:
		p.found(f, c.requests[empty], "unset is not the same as %s", show(mapping.Zero(f.Kind))).set("nullable", true)
	case advice.HoldsJSON(p.Resource, f) && (plain == empty || !c.clears(plain)):
		return p.sayHowToClearJSON(mayBeNullable)
	case c.clears(plain):
	case c.clears(empty) && (f.Parent == nil || !p.carrier.routed):
		p.found(f, c.requests[plain], "only an empty value clears it").set("send_empty_value", true)
	case mayBeNullable:
		p.found(f, c.requests[plain], "an empty value does not clear it, and null does").set("nullable", true)
	case c.clears(empty):
		p.found(f, c.requests[plain], "only an empty value clears it").set("send_empty_value", true)
	default:
		return false
	}
	return true
}

// sayHowToClearJSON is for JSON text, whose own empty value is no JSON at all.
func (p *probe) sayHowToClearJSON(nullClears bool) bool {
	f, c := p.field, p.clearing
	switch {
	case nullClears:
		p.found(f, c.requests[null], "null clears it").set("nullable", true)
	case c.clears(empty):
		blank := live.JSON(mapping.Dig(c.requests[empty].Body, p.carrier.pathIn(f)))
		p.found(f, c.requests[empty], "only %s clears it", blank).set("server_default", blank)
	default:
		return false
	}
	return true
}

// tryRemovingEntry sends a map without one of its entries. Some servers add to a map and never replace it, and
// others do not take null for an entry that has gone, which a merge patch sends.
func (p *probe) tryRemovingEntry() {
	f := p.field
	if f.Kind != mapping.Map || p.changedBy == nil || !p.atCreate {
		return
	}
	s, created := p.createAs(choice{n: 1})
	defer p.discard(s)
	if s == nil || !created.request.OK() {
		return
	}
	fewer, _ := p.with(s, choice{})
	body := p.updateBody(s, fewer, p.carrier.call, f)
	entries := mapping.AsObject(mapping.Dig(body, p.carrier.pathIn(f)))
	keys := slices.Sorted(maps.Keys(mapping.AsObject(created.sent)))
	i := slices.IndexFunc(keys, func(key string) bool { return entries[key] == nil })
	if i < 0 || entries == nil {
		return
	}
	send := func() (x *exchange, removes bool) {
		x = p.update(s, p.carrier.call, f, mapping.Copy(body))
		_, stays := mapping.AsObject(valueIn(s.held, f))[keys[i]]
		return x, x.OK() && !stays
	}
	without, replaces := send()
	if !without.OK() {
		return
	}
	plain, _ := p.ways()
	entries[keys[i]] = nil
	withNull, nullRemoves := without, false
	if plain == null {
		withNull, nullRemoves = send()
	}
	switch {
	case !replaces:
		p.quirks.set(f, "merges", true)
		finding := p.found(f, without, "an update adds to its entries, and does not replace them")
		if !nullRemoves {
			finding.Todo = "An update does not remove an entry. Give the field update routes with send: added and send: removed."
		}
	case plain == null && !nullRemoves:
		p.found(f, withNull, "an update takes it whole, and null does not remove an entry").set("send_empty_value", true)
	}
}
