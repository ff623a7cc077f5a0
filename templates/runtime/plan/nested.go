package plan

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// nested plans a block or a list of blocks.
func (p *planner) nested(s *mapping.Scope, f *mapping.Field, at place, change *FieldChange) (any, outcome) {
	old, want := at.before.Attrs[f.Name], f.Meant(s.Attrs[f.Name])
	if !blocksKnown(want) {
		if f.ForceNew {
			p.replace(at, f)
		}
		return want, changedOnServer
	}
	have, _ := p.withServerValues(s, f, at, want)
	hookCanJudge := f.Equal != nil && !at.added && !mapping.HasUnknown(want)
	if hookCanJudge && f.Equal(s.For(f), have, want) {
		return old, outcome{}
	}

	from, to := have, want
	if !at.added {
		from, to = f.OrServerDefault(have), f.OrServerDefault(want)
	}
	compare := p.list
	if f.Kind == mapping.Block {
		compare = p.single
	}
	items, result := compare(s, f, at, mapping.Items(from), mapping.Items(to))
	if change != nil {
		change.Old, change.New = have, items
		// A default that nobody asked for is compared, but not sent along with the rest of a group.
		if !result.changed && f.Unset(want) {
			change.New = want
		}
	}

	// State and configuration may mean the same and yet differ in their order, or in which items they show.
	hasOwnOrder := f.Kind != mapping.Block && (f.Orderless() || len(f.ServerItems) > 0)
	mayLookDifferent := hasOwnOrder || f.Unset(old) || f.Unset(want)
	switch {
	case !result.changed && !at.added && mayLookDifferent:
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
			result = changedOnServer
		}
		if result.needsRequest && f.ForceNew {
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
	itemsHaveCalls := slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return r.Send != mapping.Whole })
	adding := at
	adding.inWholeItem = true
	adding.neverReplaces = at.neverReplaces || itemsHaveCalls
	// An item that goes has no index in the plan, so its path is the list's.
	removing := adding
	removing.path, removing.pathEnded = at.pathTo(f.Name), true

	var all outcome
	pairs, items := s.Pair(f, have, want), make([]any, len(want))
	stays := make([]bool, len(have))
	for i, j := range pairs {
		if j < 0 {
			items[i], _ = p.item(s, f, adding, i, -1, nil, mapping.First(want[i:]))
			continue
		}
		planned, result := p.item(s, f, at, i, j, mapping.First(have[j:]), mapping.First(want[i:]))
		items[i], stays[j], all = planned, true, all.or(result)
	}
	for j := range have {
		if !stays[j] {
			p.item(s, f, removing, -1, j, mapping.First(have[j:]), nil)
		}
	}

	resized, swapped := len(have) != len(want), slices.Contains(pairs, -1)
	if resized || swapped {
		all = changedOnServer
	}
	if f.ForceNew && (resized || swapped && !f.EditsItems()) {
		p.replace(at, f)
	}
	return items, all
}

// item plans the i'th configured block against the j'th in state. Either may be nil.
func (p *planner) item(s *mapping.Scope, f *mapping.Field, at place, i, j int, before, after mapping.Object) (mapping.Object, outcome) {
	inner := at
	inner.added, inner.removed = before == nil, after == nil
	inner.before, inner.statePath = at.before.Enter(f, j, before), at.statePath.to(f.Name).to(j)

	inner.path, inner.pathEnded = at.pathTo(f.Name), at.pathEnded || f.Orderless()
	inner.path = inner.pathTo(i)

	inner.api = at.api + f.ReadPath() + "."
	if f.Kind != mapping.Block {
		inner.api += strconv.Itoa(j) + "."
	}
	if isListItem := f.Kind != mapping.Block || f.Elem == mapping.Block; isListItem {
		inner.parent, inner.parentAPI = before, inner.api
	}

	attrs := make(mapping.Object, len(f.Fields))
	maps.Copy(attrs, after)
	return attrs, p.block(s.Enter(f, i, attrs), inner)
}
