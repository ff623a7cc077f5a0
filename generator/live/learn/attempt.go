package learn

import (
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file sends one value of a field, and says what has become of it.

// choice picks one of a field's made-up values.
type choice struct {
	n int
	// capitals shows whether the server keeps the case of text.
	capitals bool
	// whole sets all that is in a block.
	whole bool
}

// choices are tried in order, until the server takes one.
var choices = []choice{{capitals: true}, {n: 0}, {whole: true}, {n: 1}, {n: 2}}

// attempt is what became of one value.
type attempt struct {
	request   *exchange
	sent, got any
	isCreate  bool
	// before is what the field held until then, and listed whether the response has its key at all.
	before any
	listed bool
	value  choice
	// object is all that the read showed.
	object mapping.Object
}

// wasIgnored reports whether the server has accepted a value and shown what it did before.
func (a attempt) wasIgnored() bool { return a.request.OK() && sameItems(a.got, a.before) }

// with returns a specimen's configuration with the field set. It reports false if there is no such value, or
// if it is the one that the server would choose anyway.
func (p *probe) with(s *specimen, c choice) (synth.Config, bool) {
	m, f := s.maker, p.field
	config, exists := m.WithNth(s.config, f, c.n)
	if c.capitals {
		text, _ := synth.Get(config, f).(string)
		exists = exists && p.mayCapitalise(text, m.Label)
		config = m.WithValue(config, f, capitalised(text))
	}
	if c.whole {
		all := synth.Get(m.Full(), f)
		exists = exists && f.Kind.Nested() && all != nil
		config = m.WithValue(config, f, all)
	}
	config = p.guide.Apply(m, config, f)
	if !exists {
		return config, false
	}
	return config, f.Required || f.Kind == mapping.Block || !same(p.sent(config), p.usual)
}

// mayCapitalise reports whether text is made up and has no form to keep, so that letters may be added to it.
func (p *probe) mayCapitalise(text, label string) bool {
	isMadeUp := strings.HasPrefix(text, "my-") || strings.HasPrefix(text, label)
	if !isMadeUp || strings.Contains(text, "@") || p.session.RefersToParent(p.Resource, p.field) {
		return false
	}
	return synth.Accepts(p.Resource, p.field, capitalised(text))
}

// capitalised adds capital letters to text, and leaves its label as it is.
func capitalised(text string) string { return text + "Xy" }

func (p *probe) sent(config synth.Config) any { return mapping.Dig(p.body(config), sendPath(p.field)) }

func (p *probe) outcome(s *specimen, request *exchange, config synth.Config) attempt {
	holder, key := holderOf(s.held, readPath(p.field))
	_, listed := holder[key]
	return attempt{
		request: request, isCreate: request == s.created,
		sent: p.sent(config), got: valueIn(s.held, p.field), listed: listed, object: s.held,
	}
}

// took reports whether the server now holds the value, perhaps in its own spelling, which it then notes.
func (p *probe) took(a attempt) bool {
	if !a.request.OK() {
		return false
	}
	if p.field.Kind.Nested() {
		// What becomes of each value in a block is for that field's own trial.
		return !isBlank(a.got) && (isBlank(p.usual) || !same(a.got, p.usual) || holds(a.got, a.sent))
	}
	return same(a.got, a.sent) || p.noteSpelling(p.field, a.request, a.sent, a.got)
}

// createAs makes an object with a value. It gives nil if there is no such value.
func (p *probe) createAs(c choice) (*specimen, attempt) {
	s := p.plan(p.field)
	config, ok := p.with(s, c)
	if !ok {
		return nil, attempt{}
	}
	s.config = config
	p.create(s)
	a := p.outcome(s, s.created, config)
	a.before, a.value = p.usual, c
	return s, a
}

// updateTo sends a value to an object.
func (p *probe) updateTo(s *specimen, config synth.Config) attempt {
	before := valueIn(s.held, p.field)
	p.noteGiven(s, p.body(config)) // the call may have its own keys
	x := p.update(s, p.carrier.call, p.field, p.updateBody(s, config, p.carrier.call, p.field))
	if x.OK() {
		s.config = config
		if !same(p.sent(config), before) {
			p.allowForLag(s, x, before)
		}
	}
	a := p.outcome(s, x, config)
	a.before = before
	return a
}
