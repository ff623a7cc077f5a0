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
	// changedBy is an update that has changed the field, and fixed the finding that none can.
	changedBy *exchange
	fixed     *Finding
	// blankedBy is an update that has cleared the field by leaving it out.
	blankedBy *exchange
	// refusedAlone is an update of only this field that has not worked.
	refusedAlone *exchange
	// clearing says how the field can be unset. It is nil if that was not tried.
	clearing *clearing
}

func (l *learner) tryField(f *model.Field) {
	p := &probe{learner: l, field: f, carrier: l.carrierOf(f), usual: mapping.Dig(l.bare.held, readPath(f))}
	l.probes = append(l.probes, p)
	if f.Parent != nil {
		p.seeUnsetInBlock()
	}
	s, value, failed := p.establish()
	if s == nil {
		if l.err == nil {
			p.judgeFailure(failed)
		}
		return
	}
	defer l.discard(s)
	p.works = true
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
	if f.Kind == mapping.Block && !p.atCreate || f.Kind != mapping.Block && p.changedBy != nil {
		p.tryAlone(value)
	}
	if p.carrier != nil && p.fixed == nil && !f.Required {
		p.tryClearing(value)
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
		p.found(f, a.request, "the server refuses %s", show(a.sent)).Todo = "The server refuses the values that were tried. Give " + place + " values that it takes."
	case a.wasIgnored():
		p.found(f, a.request, "the server accepts %s, and goes on showing %s", show(a.sent), show(a.got)).Todo =
			"The server accepts the values that were tried, and does not keep them. Give " + place + " values, or with, or skip."
	default:
		p.found(f, a.request, "%s comes back as %s", show(a.sent), show(a.got)).Todo =
			"The server returns another value than it is sent. Give " + place + " values as the server spells them, " +
				"or say when two are equal with diff_suppress_func."
	}
}
