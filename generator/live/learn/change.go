package learn

import (
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds out whether an update can change a field, and whether it can do so alone.

// tryChange takes an object that holds one value to another.
func (p *probe) tryChange(s *specimen, held choice) {
	if p.carrier == nil || p.changedBy != nil {
		return
	}
	var failed []attempt
	for n := held.n + 1; n <= held.n+2 && !p.guide.Entries[p.field].Fixed; n++ {
		config, _ := p.with(s, choice{n: n})
		if config[top(p.field).Name] == nil || same(p.sent(config), mapping.Dig(s.held, readPath(p.field))) {
			continue
		}
		a := p.updateTo(s, config)
		if p.took(a) {
			p.changedBy = a.request
			return
		}
		// A value that a create does not take either shows nothing about updates.
		other, atCreate := p.createAs(choice{n: n})
		if other != nil && !isUpdateOnly(p.field) && !p.took(atCreate) {
			p.needsValues(atCreate)
		} else {
			failed = append(failed, a)
		}
		p.discard(other)
	}
	if !p.field.Required {
		other, _, fromUnset := p.setByUpdate()
		p.discard(other)
		failed = append(failed, fromUnset...)
	}
	if p.changedBy != nil || len(failed) == 0 {
		return
	}
	// Only a field that stays as it was is called immutable, since that makes an edit destroy the object.
	hadEffect := func(a attempt) bool { return a.request.OK() && !a.wasIgnored() }
	if i := slices.IndexFunc(failed, hadEffect); i >= 0 {
		p.needsValues(failed[i])
	} else {
		p.cannotChange(failed[0].request)
	}
}

func (p *probe) cannotChange(update *exchange) {
	how := "ignored"
	if !update.OK() {
		how = "refused"
	}
	p.fixed = p.found(p.field, update, "it cannot change: an update is %s", how).set("immutable", true)
	p.quirks.set(p.field, "on_update", how)
}

// tryAlone sends a named call with only this field, as the provider does for a field that has no group.
func (p *probe) tryAlone(value choice) {
	tried := func(other *probe) bool { return other.refusedAlone != nil && other.carrier.call == p.carrier.call }
	if p.carrier == nil || !p.carrier.routed || p.field.Parent != nil || slices.ContainsFunc(p.probes, tried) || len(p.companions) > 0 {
		return
	}
	s := p.plan(p.field)
	defer p.discard(s)
	config, _ := p.with(s, value)
	body, alone := p.updateBodyBefore(s, config), mapping.Object{}
	mapping.Put(alone, p.carrier.place, mapping.Dig(body, p.carrier.place))
	if len(body) == len(alone) || !p.create(s) {
		return // the other trials have sent it alone already
	}
	p.noteGiven(s, p.body(config))
	if x := p.update(s, p.carrier.call, p.field, alone); !p.took(p.outcome(s, x, config)) && p.err == nil {
		p.refusedAlone = x
	}
}

// updateBodyBefore is updateBody for an object that is yet to be made.
func (p *probe) updateBodyBefore(s *specimen, config synth.Config) mapping.Object {
	return p.updateBody(&specimen{object: &live.Object{Attrs: s.config}}, config, p.carrier.call, p.field)
}
