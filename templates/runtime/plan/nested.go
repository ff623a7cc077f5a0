package plan

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// nested plans a block or a list of blocks.
func (p *planner) nested(s *mapping.Scope, f *mapping.Field, at place, slot *Slot) (any, outcome) {
	old, want := at.before.Attrs[f.Name], f.Meant(s.Attrs[f.Name])
	if mapping.HasUnknown(want) && !blocksKnown(want) {
		if f.ForceNew {
			p.replace(at, f)
		}
		return want, outcome{true, true}
	}
	have, _ := p.revealed(s, f, at, want)
	if f.Equal != nil && !at.fresh && !mapping.HasUnknown(want) && f.Equal(s.For(f), have, want) {
		return old, outcome{}
	}

	plan := p.list
	if f.Kind == mapping.Block {
		plan = p.single
	}
	var items []any
	var result outcome
	if f.ServerDefault != nil && !at.fresh {
		items, result = plan(s, f, at, mapping.Items(f.OrServerDefault(have)), mapping.Items(f.OrServerDefault(want)))
	} else {
		items, result = plan(s, f, at, mapping.Items(have), mapping.Items(want))
	}
	if slot != nil {
		// A default that nobody asked for is compared, but not sent along with the rest of a group.
		if slot.Old, slot.New = have, items; !result.changed && f.Unset(want) {
			slot.New = want
		}
	}
	switch unchanged := !result.changed && !at.fresh; {
	case unchanged && (f.Kind != mapping.Block && (f.Orderless() || len(f.ServerItems) > 0) || f.Unset(old) || f.Unset(want)):
		return orNone(old), result
	case f.Unset(want):
		return []any{}, result
	}
	return items, result
}

// blocksKnown reports whether it is known which blocks there are, whatever is in them.
func blocksKnown(v any) bool {
	return !mapping.IsUnknown(v) && !slices.ContainsFunc(mapping.Items(v), mapping.IsUnknown)
}

func orNone(v any) any {
	if v == nil {
		return []any{}
	}
	return v
}

// single plans a block of which there is at most one. Unless presence means something, an absent
// block is the same as one with nothing set.
func (p *planner) single(s *mapping.Scope, f *mapping.Field, at place, have, want []any) ([]any, outcome) {
	before, after := mapping.First(have), mapping.First(want)
	if before == nil && after == nil {
		return []any{}, outcome{}
	}
	attrs, result := p.item(s, f, at, 0, 0, before, after)
	if (before == nil) != (after == nil) {
		if f.Present() {
			result = outcome{true, true}
		}
		if result.dirty && f.ForceNew {
			p.replace(at, f)
		}
	}
	if after == nil {
		return []any{}, result
	}
	return []any{attrs}, result
}

// list plans blocks against the prior blocks that they pair with.
func (p *planner) list(s *mapping.Scope, f *mapping.Field, at place, have, want []any) ([]any, outcome) {
	// Items that have calls of their own come and go without replacing the resource.
	whole := at
	whole.carried = true
	whole.harmless = at.harmless || slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return r.Send != mapping.Whole })

	var all outcome
	pairs, items := s.Pair(f, have, want), make([]any, len(want))
	for i, j := range pairs {
		var result outcome
		if j >= 0 {
			items[i], result = p.item(s, f, at, i, j, mapping.First(have[j:]), mapping.First(want[i:]))
		} else {
			items[i], _ = p.item(s, f, whole, i, -1, nil, mapping.First(want[i:]))
		}
		all = all.or(result)
	}
	whole.sealed, whole.path = true, at.step(f.Name)
	paired := make([]bool, len(have))
	for _, j := range pairs {
		if j >= 0 {
			paired[j] = true
		}
	}
	for j := range have {
		if !paired[j] {
			p.item(s, f, whole, -1, j, mapping.First(have[j:]), nil)
		}
	}
	if len(have) != len(want) || slices.Contains(pairs, -1) {
		all = outcome{true, true}
		if f.ForceNew && (len(have) != len(want) || !f.EditsItems()) {
			p.replace(at, f)
		}
	}
	return items, all
}

// item plans the i'th configured block against the j'th in state. Either may be nil.
func (p *planner) item(s *mapping.Scope, f *mapping.Field, at place, i, j int, before, after mapping.Object) (mapping.Object, outcome) {
	inner := at
	inner.path = at.step(f.Name)
	inner.sealed = at.sealed || f.Orderless()
	inner.path = inner.step(i)
	inner.before, inner.statePath = at.before.Enter(f, j, before), at.statePath.to(f.Name).to(j)
	inner.fresh, inner.removed = before == nil, after == nil
	inner.api = at.api + f.ReadPath() + "."
	if f.Kind != mapping.Block {
		inner.api += strconv.Itoa(j) + "."
	}
	if f.Kind != mapping.Block || f.Elem == mapping.Block {
		inner.parent, inner.parentAPI = before, inner.api
	}
	attrs := make(mapping.Object, len(f.Fields))
	maps.Copy(attrs, after)
	return attrs, p.block(s.Enter(f, i, attrs), inner)
}
