package learn

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// carrier is the way by which an update reaches a top-level field.
type carrier struct {
	call *lifecycle.Call
	// place is the field's path in the call's body.
	place string
	// routed is true if the call is named by the field's update key, and so sends only what has changed.
	routed bool
}

func top(f *model.Field) *model.Field {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}

// declaredCarrier returns the carrier that the definition gives a top-level field, or nil.
func (l *learner) declaredCarrier(f *model.Field) *carrier {
	name, c := f.Call, &carrier{place: cmp.Or(f.UpdateAs, f.API)}
	if len(f.Update) == 1 && f.Update[0].Send == mapping.Whole && !f.Update[0].Each && !strings.HasPrefix(f.Update[0].As, "?") {
		name, c.place, c.routed = f.Update[0].Call, f.Update[0].As, true
	}
	calls := l.Resource.Table.Calls
	i := slices.IndexFunc(calls, func(call *lifecycle.Call) bool { return call.Name == name })
	if i < 0 || f.NotInUpdate || f.API == "" || c.place == mapping.Inline || calls[i].Fingerprint != "" || calls[i].Paused {
		return nil
	}
	c.call = calls[i]
	return c
}

// carrierOf returns the carrier to try a field with, or nil. A field that has none is tried with the main
// update, since it may be immutable only because an earlier run has found so.
func (l *learner) carrierOf(f *model.Field) *carrier {
	f = top(f)
	c := l.declaredCarrier(f)
	if calls := l.Resource.Table.Calls; c == nil && !f.HasCall() && !f.NotInUpdate && len(calls) > 0 && calls[0].Main {
		c = &carrier{call: calls[0], place: f.API}
	}
	if c == nil || slices.Contains(l.broken, c.call) {
		return nil
	}
	return c
}

// pathIn gives the place of a field, which may be in a block, in its carrier's body.
func (c *carrier) pathIn(f *model.Field) string {
	return c.place + strings.TrimPrefix(sendPath(f), sendPath(top(f)))
}

// updateBody returns all that a call can carry of a configuration. f is in it even if the definition says that
// it cannot change.
func (l *learner) updateBody(s *specimen, config synth.Config, call *lifecycle.Call, f *model.Field) mapping.Object {
	whole, body := l.body(config), mapping.Object{}
	if call.FromCurrent {
		body = mapping.Copy(s.held)
	}
	for _, other := range l.Resource.Fields {
		c := l.declaredCarrier(other)
		if f != nil && other == top(f) {
			c = l.carrierOf(other)
		}
		if c == nil || c.call != call {
			continue
		}
		v := mapping.Dig(whole, other.API)
		if v == nil && slices.Contains(l.companions, other) && other != f {
			v = mapping.Dig(s.held, readPath(other))
		}
		if v != nil {
			mapping.Put(body, c.place, v)
		}
	}
	mapping.Merge(body, call.ConstantBody(l.Resource.Table.Mapping.Scope(nil, s.object.Attrs)))
	return body
}

// update sends a body for a field, and reads the object if the server has taken it.
func (l *learner) update(s *specimen, call *lifecycle.Call, f *model.Field, body mapping.Object) *live.Exchange {
	var mask []string
	if f != nil {
		mask = append(slices.Clone(top(f).Mask), top(f).API)
		l.noteGiven(s, body)
	}
	x := l.request(func() (*live.Exchange, error) { return s.object.Update(l.ctx, call, body, mask...) })
	if x.OK() && !l.look(s, x) {
		l.err = cmp.Or(l.err, l.unreadable(s))
	}
	return x
}

// tryCalls sends each update call with nothing changed, to see whether it works at all.
func (l *learner) tryCalls() {
	for _, call := range l.Resource.Table.Calls {
		carries := func(f *model.Field) bool { c := l.declaredCarrier(f); return c != nil && c.call == call }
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

func (l *learner) giveUpCall(call *lifecycle.Call, x *live.Exchange) {
	l.broken = append(l.broken, call)
	finding := l.found(nil, x, "the server has no such update")
	if call.Main {
		l.foundOfResource(finding, "immutable", true)
		l.quirks.set(nil, "on_update", "refused")
	} else {
		finding.Todo = "The server does not serve the call " + call.Name + ". Correct its url or verb, or remove it."
	}
}

// findWhatUpdatesNeed is for a call that refuses an object's own configuration. It may want values that the
// server has chosen, or a field that a create can do without, or it may only refuse to change nothing.
func (l *learner) findWhatUpdatesNeed(call *lifecycle.Call, refusal *live.Exchange) {
	worksBeside := func(fields []*model.Field) bool {
		before := l.companions
		l.companions = append(slices.Clip(before), fields...)
		defer func() { l.companions = before }()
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
		c := l.declaredCarrier(f)
		return c == nil || c.call != call || f.Required || !l.shouldTry(f)
	})
	named := fewest(namedIn(refusal, optional), func(fields []*model.Field) bool { return worksWith(fields...) })
	for _, f := range named {
		l.found(f, refusal, "every update must hold it").set("required", true)
		f.Required = true
	}
	if named == nil && !slices.ContainsFunc(optional, func(f *model.Field) bool { return worksWith(f) }) && len(optional) > 0 {
		l.broken = append(l.broken, call)
		l.found(nil, refusal, "the server refuses every update").Todo =
			"The server refuses every request of the call " + call.Name + ". Give the call what it lacks, and learn again."
	}
}

// possibleCompanions lists a call's single values that the object has and its configuration does not.
func (l *learner) possibleCompanions(s *specimen, call *lifecycle.Call) []*model.Field {
	return slices.DeleteFunc(slices.Clone(l.Resource.Fields), func(f *model.Field) bool {
		c := l.declaredCarrier(f)
		isUnset := s.config[f.Name] == nil && !slices.Contains(l.companions, f)
		return c == nil || c.call != call || !isUnset || f.Kind >= mapping.Map || isBlank(mapping.Dig(s.held, readPath(f)))
	})
}

func (l *learner) addCompanion(f *model.Field, shown *live.Exchange, why string) {
	l.companions = append(l.companions, f)
	l.found(f, shown, "%s", why)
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
				finding.setIn(route, "group", "all")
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

// tryName sees whether the server respells the object's own name, and whether an update can change it.
func (l *learner) tryName() {
	r := l.Resource
	name := r.Table.OwnName()
	if nested := r.Table.Nested; nested != nil {
		name = r.Table.Mapping.Fields.Named(nested.Identity[len(nested.Identity)-1])
	}
	if name == nil || name.ReadPath() == "" || name.Kind != mapping.String {
		return
	}
	f := model.Named(r.Fields, name.Name)
	if !f.Settable() || f.Def == nil || l.session.RefersToParent(r, f) || l.err != nil {
		return
	}
	s := l.plan(f)
	if len(l.guide.Entries[f].Values) == 0 {
		s.config[f.Name] = capitalised(mapping.Text(s.config[f.Name]))
	}
	if l.create(s) {
		l.noteSpelling(f, s.created, s.config[f.Name], mapping.Dig(s.held, readPath(f)))
	}
	l.discard(s)
	if c := l.carrierOf(f); c != nil {
		l.tryRename(f, c)
	}
}

func (l *learner) tryRename(f *model.Field, c *carrier) {
	s, made := l.createWith(nil)
	defer l.discard(s)
	renamed, changes := s.maker.Changed(s.config, f)
	if !made || !changes {
		return
	}
	moved := &specimen{maker: s.maker}
	x := l.request(func() (_ *live.Exchange, err error) {
		if moved.object, err = s.object.Twin(mapping.Object{f.Name: renamed[f.Name]}); err != nil {
			return nil, err
		}
		return s.object.Update(l.ctx, c.call, l.updateBody(s, renamed, c.call, f), f.API)
	})
	defer l.discard(moved)
	showsOwnName := func(s *specimen) bool {
		read := l.request(func() (*live.Exchange, error) { return s.object.Read(l.ctx) })
		_, object := s.object.Locate(read.Answer)
		return read.OK() && same(mapping.Dig(object, readPath(f)), s.object.Attrs[f.Name])
	}
	switch {
	case x.OK() && showsOwnName(moved) && !showsOwnName(s):
		l.err = cmp.Or(l.err, s.object.Forget())
		if !c.routed && !f.Def.Immutable && f.Frozen || len(f.Def.Update) > 0 && !c.routed {
			l.found(f, x, "an update renames the object").set("update", ordered{{"call", c.call.Name}})
		}
	case len(f.Def.Update) > 0 && l.err == nil:
		l.found(f, x, "an update does not rename the object").Todo = "An update does not rename the object. Remove this field's update."
	}
}
