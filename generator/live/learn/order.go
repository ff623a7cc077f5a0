package learn

import (
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds out whether the server keeps the order of a list.

const readsForOrder = 12

// tryOrder sends a list of several items in two orders.
func (p *probe) tryOrder() {
	f := p.field
	if f.Kind != mapping.List && f.Kind != mapping.Blocks || p.guide.Entries[f].Fixed {
		return
	}
	for _, backwards := range []bool{false, true} {
		s := p.plan(f)
		config, _ := p.with(s, choice{})
		for range 2 {
			config, _ = s.maker.Changed(config, f)
		}
		items := mapping.Items(synth.Get(config, f))
		if len(items) < 2 {
			return
		}
		// The first order is neither sorted nor its reverse.
		items[0], items[1] = items[1], items[0]
		if backwards {
			slices.Reverse(items)
		}
		if p.atCreate {
			s.config = config
		}
		if !p.create(s) {
			return
		}
		a := p.outcome(s, s.created, config)
		if !p.atCreate {
			a = p.updateTo(s, config)
		}
		// A server that keeps the items in a hash table gives the order that was sent now and then.
		for i := 0; i < readsForOrder && a.request.OK() && !isReordered(a.got, a.sent) && p.look(s, a.request); i++ {
			a.got = valueIn(s.held, f)
		}
		p.discard(s)
		if a.request.OK() && isReordered(a.got, a.sent) {
			finding := p.found(f, a.request, "the server has its own order: %s", show(a.got))
			if !f.Set && len(f.KeyedBy) == 0 {
				finding.set("unordered_list", true)
			}
			p.quirks.set(f, "reverse", true)
			return
		}
	}
}

// isReordered reports whether a list has all the items that were sent, but not in their order.
func isReordered(got, sent any) bool {
	var places []int
	for _, item := range mapping.Items(sent) {
		places = append(places, slices.IndexFunc(mapping.Items(got), func(other any) bool { return holds(other, item) }))
	}
	return !slices.Contains(places, -1) && !slices.IsSorted(places)
}
