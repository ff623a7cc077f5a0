package learn

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds a way to give a field a value: in a create, or else in an update.

// establish returns an object that holds a value of the field, set by its create or else by an update. If there
// is none, it returns what became of each value.
func (p *probe) establish() (s *specimen, value choice, failed []attempt) {
	createSends := !isUpdateOnly(p.field)
	if createSends {
		s, value, failed = p.setByCreate()
	}
	if s == nil && slices.ContainsFunc(failed, attempt.wasIgnored) && p.findSwitches() {
		s, value, failed = p.setByCreate()
	}
	if s != nil {
		p.atCreate = true
		return s, value, failed
	}
	if p.carrier == nil || p.field.Required || p.err != nil {
		return nil, choice{}, failed
	}
	s, c, inUpdates := p.setByUpdate()
	if s == nil {
		return nil, choice{}, append(failed, inUpdates...)
	}
	if createSends && (p.field.Parent == nil || p.probeOf(p.field.Parent).atCreate) && len(failed) > 0 {
		p.onlyUpdateSets(failed[0])
	}
	return s, c, inUpdates
}

func (p *probe) setByCreate() (s *specimen, value choice, failed []attempt) {
	for _, c := range choices {
		s, a := p.createAs(c)
		if s == nil {
			continue
		}
		if p.lookElsewhere(s, a) || p.took(a) {
			return s, c, failed
		}
		failed = append(failed, a)
		p.discard(s)
	}
	return nil, choice{}, failed
}

// findSwitches looks for the Booleans beside the field that must be true for it to have any effect.
func (p *probe) findSwitches() bool {
	f := p.field
	if f.Parent != nil || f.NoRead || f.Required {
		return false
	}
	switches := slices.DeleteFunc(without(p.optionalFields(), f), func(other *model.Field) bool {
		return other.Kind != mapping.Bool || valueIn(p.bare.held, other) == true
	})
	var shown *exchange
	works := func(on []*model.Field) bool {
		s := p.plan(f)
		defer p.discard(s)
		s.aside = true
		s.config, _ = p.with(s, choice{})
		for _, other := range on {
			s.config[other.Name] = true
		}
		if !p.create(s) || same(p.sent(s.config), p.usual) || !p.took(p.outcome(s, s.created, s.config)) {
			return false
		}
		shown = s.created
		return true
	}
	names := namesOf(fewest(switches, works))
	if names != nil {
		p.found(f, shown, "it has no effect without %s", strings.Join(names, " and ")).set("required_with", names)
		f.RequiredWith = append(f.RequiredWith, names...)
	}
	return names != nil
}

// setByUpdate makes an object without the field, and then sends it.
func (p *probe) setByUpdate() (s *specimen, value choice, failed []attempt) {
	s = p.plan(p.field)
	if !p.create(s) {
		return nil, choice{}, nil
	}
	var ignored []choice
	for _, c := range choices {
		config, ok := p.with(s, c)
		if !ok {
			continue
		}
		a := p.updateTo(s, config)
		a.value = c
		if p.took(a) {
			p.changedBy = a.request
			return s, c, failed
		}
		failed = append(failed, a)
		if a.request.OK() {
			ignored = append(ignored, c)
		}
	}
	p.discard(s)
	if len(ignored) > 0 && !p.field.NoRead && p.findCompanions(ignored[len(ignored)-1]) {
		return p.setByUpdate()
	}
	return nil, choice{}, failed
}

// findCompanions looks for the fields without which the server passes over this one in an update.
func (p *probe) findCompanions(c choice) bool {
	var shown *exchange
	works := func(fields []*model.Field) bool {
		defer p.addCompanionsForNow(fields)()
		s := p.plan(p.field)
		defer p.discard(s)
		if !p.create(s) {
			return false
		}
		s.aside = true
		config, _ := p.with(s, c)
		a := p.updateTo(s, config)
		if !p.took(a) {
			return false
		}
		shown = a.request
		return true
	}
	found := fewest(without(p.possibleCompanions(p.bare, p.carrier.call), top(p.field)), works)
	for _, f := range found {
		p.addCompanion(f, shown, "an update changes "+p.field.Path()+" only if it holds this too")
	}
	return found != nil
}

func (p *probe) onlyUpdateSets(atCreate attempt) {
	f := top(p.field)
	finding := p.found(p.field, atCreate.request, "a create does not set it, and an update does")
	if len(f.Def.Update) > 0 {
		finding.setIn(&f.Def.Update[0].Source, "after_create", true)
		if !atCreate.request.OK() && p.carrier.routed {
			finding.setIn(&f.Def.Source, "ignore_write", true)
		}
	} else {
		finding.setIn(&f.Def.Source, "update", ordered{{"call", p.carrier.call.Name}, {"after_create", true}})
	}
	p.quirks.set(p.field, "on_create", "ignored")
}
