package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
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

// carries reports whether the definition sends a top-level field with a call.
func (l *learner) carries(call *lifecycle.Call, f *model.Field) bool {
	c := l.declaredCarrier(f)
	return c != nil && c.call == call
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
			v = valueIn(s.held, other)
		}
		if v != nil {
			mapping.Put(body, c.place, v)
		}
	}
	mapping.Merge(body, call.ConstantBody(l.Resource.Table.Mapping.Scope(nil, s.object.Attrs)))
	return body
}

// update sends a body for a field, and reads the object if the server has taken it.
func (l *learner) update(s *specimen, call *lifecycle.Call, f *model.Field, body mapping.Object) *exchange {
	var mask []string
	if f != nil {
		mask = append(slices.Clone(top(f).Mask), top(f).API)
		l.noteGiven(s, body)
	}
	before := s.held
	x := l.request(func() (*exchange, error) { return s.object.Update(l.ctx, call, body, mask...) })
	if !x.OK() {
		return x
	}
	l.accepted[call] = true
	if !l.look(s, x) {
		if p := l.probeOf(f); l.follow(s, x) && p != nil {
			p.movedBy = x
		} else {
			l.err = cmp.Or(l.err, l.lostAtUpdate(s, f, x))
		}
	}
	if l.lag > 0 {
		l.lookUntil(s, x, l.lag, func() bool { return !same(s.held, before) })
	}
	return x
}

// lostAtUpdate is the error for an object that cannot be read after an update.
func (l *learner) lostAtUpdate(s *specimen, f *model.Field, update *exchange) error {
	advice := "Check the update's address and body"
	if f != nil {
		advice = "If the value must not be removed, give " + l.valuesPlace(f) + " the key one_way"
	}
	return fmt.Errorf("%s: the object is lost after an update:\n  %s\n  %s\n%s", l.Resource.Def.Pos, update, s.read, advice)
}
