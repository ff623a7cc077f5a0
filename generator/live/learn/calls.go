package learn

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file tries each update call as a whole: whether it works, and what it must hold.

// tryCalls sends each update call with nothing changed, to see whether it works at all.
func (l *learner) tryCalls() {
	for _, call := range l.Resource.Table.Calls {
		carries := func(f *model.Field) bool { return l.carries(call, f) }
		if !slices.ContainsFunc(l.Resource.Fields, carries) || call.Mask {
			continue
		}
		x := l.update(l.bare, call, nil, l.updateBody(l.bare, l.bare.config, call, nil))
		switch {
		case x.OK() || l.err != nil:
		case slices.Contains([]int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, x.Status):
			l.giveUpCall(call, x)
		default:
			l.findWhatUpdatesNeed(call, x)
		}
	}
}

// giveUpCall is for a call that fails whatever it holds. That does not show that the object cannot change,
// since the update may have another verb or address.
func (l *learner) giveUpCall(call *lifecycle.Call, refusal *exchange) {
	l.broken = append(l.broken, call)
	other := *call
	other.Method = http.MethodPatch
	if call.Method == http.MethodPatch {
		other.Method = http.MethodPut
	}
	s, made := l.createWith(nil)
	defer l.discard(s)
	otherWorks := made && l.update(s, &other, nil, l.updateBody(s, s.config, call, nil)).OK()

	finding := l.found(nil, refusal, "the server refuses every request of the call %s", call.Name)
	switch {
	case otherWorks && call.Main && !l.Resource.Def.Mentions("update_verb"):
		finding.Text += ", and takes a " + other.Method
		l.foundOfResource(finding, "update_verb", other.Method)
	case otherWorks:
		finding.Todo = fmt.Sprintf("The server refuses the call %s as a %s, and takes it as a %s. Change its verb.",
			call.Name, call.Method, other.Method)
	default:
		finding.Todo = "The server refuses every request of the call " + call.Name + ". Correct its address, verb or body. " +
			"If the API has no update, remove the call and set immutable."
	}
}

// findWhatUpdatesNeed is for a call that refuses an object's own configuration. It may want values that the
// server has chosen, or a field that a create can do without, or it may only refuse to change nothing.
func (l *learner) findWhatUpdatesNeed(call *lifecycle.Call, refusal *live.Exchange) {
	worksBeside := func(fields []*model.Field) bool {
		defer l.addCompanionsForNow(fields)()
		return l.update(l.bare, call, nil, l.updateBody(l.bare, l.bare.config, call, nil)).OK()
	}
	if companions := fewest(l.possibleCompanions(l.bare, call), worksBeside); companions != nil {
		for _, f := range companions {
			l.addCompanion(f, refusal, "every update must hold it")
		}
		return
	}
	worksWith := func(fields ...*model.Field) bool {
		s, made := l.createWith(nil)
		defer l.discard(s)
		config := s.config
		for _, f := range fields {
			config, _ = s.maker.With(config, f)
			s.given = append(s.given, f)
		}
		s.cause = fields[0]
		return made && l.update(s, call, nil, l.updateBody(s, config, call, nil)).OK()
	}
	optional := slices.DeleteFunc(slices.Clone(l.Resource.Fields), func(f *model.Field) bool {
		return !l.carries(call, f) || f.Required || !l.shouldTry(f)
	})
	named := fewest(namedIn(refusal, optional), func(fields []*model.Field) bool { return worksWith(fields...) })
	for _, f := range named {
		l.found(f, refusal, "every update must hold it").set("required", true)
		f.Required = true
	}
	if named == nil && len(optional) > 0 && !slices.ContainsFunc(optional, func(f *model.Field) bool { return worksWith(f) }) {
		l.giveUpCall(call, refusal)
	}
}

// possibleCompanions lists a call's single values that the object has and its configuration does not.
func (l *learner) possibleCompanions(s *specimen, call *lifecycle.Call) []*model.Field {
	return slices.DeleteFunc(slices.Clone(l.Resource.Fields), func(f *model.Field) bool {
		isUnset := s.config[f.Name] == nil && !slices.Contains(l.companions, f)
		return !l.carries(call, f) || !isUnset || f.Kind >= mapping.Map || isBlank(valueIn(s.held, f))
	})
}

func (l *learner) addCompanion(f *model.Field, shown *live.Exchange, why string) {
	l.companions = append(l.companions, f)
	l.found(f, shown, "%s", why)
}

// addCompanionsForNow puts some fields in every update until undo is called.
func (l *learner) addCompanionsForNow(fields []*model.Field) (undo func()) {
	before := l.companions
	l.companions = append(slices.Clip(before), fields...)
	return func() { l.companions = before }
}

// fewest returns a smallest part of some fields with which a trial works, or nil if it does not work with
// all of them. A trial that has worked may leave the object changed, so each must stand by itself.
func fewest(fields []*model.Field, works func([]*model.Field) bool) []*model.Field {
	if len(fields) == 0 || !works(fields) {
		return nil
	}
	for size := (len(fields) + 1) / 2; size > 0; size /= 2 {
		for _, part := range slices.Collect(slices.Chunk(slices.Clone(fields), size)) {
			rest := slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return slices.Contains(part, f) })
			if len(rest) > 0 && works(rest) {
				fields = rest
			}
		}
	}
	return fields
}

// wholeGroup is the group of all the fields of a call, as scaffold names it too.
const wholeGroup = "all"

// judgePartialUpdates makes a named call send all its fields together, if sending only the changed ones
// would lose the others or be refused.
func (l *learner) judgePartialUpdates() {
	for _, call := range l.Resource.Table.Calls {
		why, shown := l.whyWhole(call)
		finding := &Finding{Request: shown, Text: why}
		for _, f := range l.Resource.Fields {
			c, p := l.declaredCarrier(f), l.probeOf(f)
			if c == nil || c.call != call || !c.routed {
				continue
			}
			route := &f.Def.Update[0].Source
			if why != "" {
				finding.setIn(route, "group", wholeGroup)
			} else if p != nil && p.fixed != nil {
				p.fixed.setIn(route, "group", f.Name) // a field that cannot change may keep its route only in a group
			}
		}
		if finding.Keys != nil {
			l.Findings = append(l.Findings, finding)
		}
	}
}

// whyWhole gives the reason why a call must hold all its fields, or "".
func (l *learner) whyWhole(call *lifecycle.Call) (why string, shown *live.Exchange) {
	for _, p := range l.probes {
		if p.carrier == nil || p.carrier.call != call || p.field.Parent != nil {
			continue
		}
		switch {
		case p.blankedBy != nil && !call.FromCurrent:
			return "the call " + call.Name + " blanks " + p.field.Name + " if it leaves it out", p.blankedBy
		case p.refusedAlone != nil:
			return "the call " + call.Name + " does not take " + p.field.Name + " alone", p.refusedAlone
		case len(p.field.RequiredWith) > 0 && p.changedBy != nil:
			return "the call " + call.Name + " must hold " + p.field.Name + " with what it needs", p.changedBy
		case slices.Contains(l.companions, p.field):
			return "the call " + call.Name + " must hold " + p.field.Name, p.changedBy
		}
	}
	return "", nil
}
