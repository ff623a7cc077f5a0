package learn

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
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
		if config[top(p.field).Name] == nil || same(p.sent(config), valueIn(s.held, p.field)) {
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
		p.discard(s) // the server may not let two objects have one value
		other, _, fromUnset := p.setByUpdate()
		p.discard(other)
		failed = append(failed, fromUnset...)
	}
	if p.changedBy != nil || len(failed) == 0 {
		return
	}
	hadEffect := func(a attempt) bool { return a.request.OK() && !a.wasIgnored() }
	if i := slices.IndexFunc(failed, hadEffect); i >= 0 {
		p.needsValues(failed[i])
	} else {
		p.unchanged = failed
	}
}

// judgeChange calls a field immutable if no update has changed it, and nothing else would explain that.
func (p *probe) judgeChange() {
	f := p.field
	if p.movedBy != nil && !p.authorSays(f, "immutable") {
		p.found(f, p.movedBy, "a change gives the object another id").Todo =
			"A change of this gives the object another id. If it may be replaced instead, set immutable."
	}
	if p.unchanged == nil {
		return
	}
	for _, a := range p.unchanged {
		if doubt := p.doubtAbout(a); doubt != "" && !p.authorSays(f, "immutable") {
			p.found(f, a.request, "no update has changed it, but %s", doubt).Todo =
				"No update has changed this, and the cause is not clear. If none can, set immutable. " +
					"Otherwise give " + p.valuesPlace(f) + " other values."
			return
		}
	}
	update, how := p.unchanged[0].request, generic.Ignored
	if !update.OK() {
		how = generic.Refused
	}
	p.fixed = p.found(f, update, "it cannot change: an update is %s", how).set("immutable", true)
	p.quirks.set(f, "on_update", how)
}

var saysImmutable = regexp.MustCompile(`(?i)immutable|read.?only|(cannot|can't|not) (be )?(chang|modif|updat|edit)`)

// doubtAbout says why an update may have failed though the field can change, or gives "".
func (p *probe) doubtAbout(a attempt) string {
	x := a.request
	if x.OK() {
		_, answered := (&live.Object{Resource: p.Resource}).Locate(x.Answer)
		if x.Status == http.StatusAccepted || same(valueIn(answered, p.field), a.sent) {
			return "the answer says that it will change, so reads may only be late"
		}
		return ""
	}
	blamesRequest := x.Status == http.StatusBadRequest || x.Status == http.StatusUnprocessableEntity
	givesReason := rest.IsRefusal(x.Refusal) && saysImmutable.MatchString(x.Refusal.Message)
	switch {
	case !p.accepted[p.carrier.call]:
		return "the server has taken no update at all"
	case !blamesRequest && !givesReason:
		return fmt.Sprintf("the status %d may have another cause", x.Status)
	}
	return ""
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
