package learn

import (
	"slices"

	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

type exchange = live.Exchange

// probe holds the trials of one field.
type probe struct {
	*learner
	field *model.Field
	// carrier is nil if no update can be tried.
	carrier *carrier
	// usual is what the bare object holds.
	usual any

	// works is true if a read has shown a value that was sent, and atCreate if a create has set one.
	works, atCreate bool
	// value is the first that has worked.
	value choice
	// changedBy is an update that has changed the field, and movedBy one that has changed the object's id too.
	changedBy, movedBy *exchange
	// unchanged has the updates that have failed, if all have, and fixed is the finding that none can work.
	unchanged []attempt
	fixed     *Finding
	// hasWaited is true once an update has been given time to show.
	hasWaited bool
	// blankedBy is an update that has cleared the field by leaving it out.
	blankedBy *exchange
	// refusedAlone is an update of only this field that has not worked.
	refusedAlone *exchange
	// clearing says how the field can be unset. It is nil if that was not tried.
	clearing *clearing
}

func (l *learner) tryField(f *model.Field) {
	p := &probe{learner: l, field: f, carrier: l.carrierOf(f), usual: valueIn(l.bare.held, f)}
	l.probes = append(l.probes, p)
	companions := len(l.companions)
	if f.Parent != nil {
		p.seeUnsetInBlock()
	}
	s, value, failed := p.establish()
	if f.Parent != nil && len(l.companions) > companions {
		l.discard(s)
		p.startAgain()
		return
	}
	if s == nil {
		if l.err == nil {
			p.judgeFailure(failed)
		}
		return
	}
	defer l.discard(s)
	p.works, p.value = true, value
	if _, underOwnKey := s.held[f.API]; f.ReadFrom != "" && f.Parent == nil && !underOwnKey {
		p.quirks.keep(f.API, "never_returned", true)
	}
	// verify starts with the first value, so one that works only later is not enough.
	if i := slices.IndexFunc(failed, func(a attempt) bool { return a.value == choice{} }); i >= 0 && !value.whole {
		p.needsValues(failed[i])
	}
	if f.Kind != mapping.Block {
		p.tryChange(s, value)
	}
	p.tryOrder()
	p.tryRemovingEntry()
	if p.changedBy != nil {
		p.tryAlone(value)
	}
	mayBeRemoved := !f.Required && !l.guide.Entries[f].OneWay
	if mayBeRemoved && p.carrier != nil && p.unchanged == nil && p.movedBy == nil {
		p.tryClearing(value)
	}
}

// startAgain is for a field that has shown what updates of its block must hold. Those that were sent until now
// have had no effect, so they say nothing about the block.
func (p *probe) startAgain() {
	block := p.probeOf(p.field.Parent)
	p.snapshots = slices.DeleteFunc(p.snapshots, func(shot snapshot) bool { return slices.Contains(shot.given, block.field) })
	p.probes = p.probes[:len(p.probes)-1]
	p.tryField(p.field)
	if block.clearing != nil {
		for _, w := range []way{omitted, null, empty} {
			p.quirks.unset(block.field, string(w))
		}
		block.tryClearing(block.value)
	}
}

// seeUnsetInBlock finds the usual value of a field in a block that is written without it. That need not be
// what it has in a block that the server has made.
func (p *probe) seeUnsetInBlock() {
	f, block := p.field, p.probeOf(p.field.Parent)
	for _, sibling := range without(f.Parent.Children, f) {
		if len(p.sightings(f)) > 0 || !sibling.Settable() || f.Required {
			continue
		}
		s := p.plan(sibling)
		config, _ := s.maker.With(s.config, sibling)
		config, _ = s.maker.Without(config, f)
		if block.atCreate {
			s.config = config
		}
		if p.create(s) && !block.atCreate {
			block.updateTo(s, config)
		}
		p.discard(s)
	}
	if seen := p.sightings(f); len(seen) > 0 {
		p.usual = seen[0].value
	}
}

func (p *probe) hasTodo() bool {
	return slices.ContainsFunc(p.Findings, func(f *Finding) bool { return f.Field == p.field && f.Todo != "" })
}

// needsValues leaves a TODO, once, for a made-up value that the server has not taken as it was.
func (p *probe) needsValues(a attempt) {
	f := p.field
	if p.hasTodo() {
		return
	}
	place := p.valuesPlace(f)
	switch {
	case !a.request.OK():
		p.found(f, a.request, "the server refuses %s", show(a.sent)).Todo =
			"The server refuses the values that were tried. Give " + place + " values that it takes."
	case a.wasIgnored():
		p.found(f, a.request, "the server accepts %s, and goes on showing %s", show(a.sent), showOf(f, a.got)).Todo =
			"The server accepts the values that were tried, and does not keep them. Give " + place + " values, or with, or skip. " +
				"If only the server sets it, set output."
	default:
		p.found(f, a.request, "%s comes back as %s", show(a.sent), showOf(f, a.got)).Todo =
			"The server returns another value than it is sent. Give " + place + " values as the server spells them, " +
				"or say when two are equal with diff_suppress_func."
	}
}
