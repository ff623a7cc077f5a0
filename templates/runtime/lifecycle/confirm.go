package lifecycle

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file compares what the server holds after an apply with what was planned.

// difference is an attribute whose value on the server is not the planned one.
type difference struct {
	address string
	// written is true if the plan has a value there, and false if it has none.
	written bool
	// untouched is true if the plan changed the attribute and the server has left it as it was.
	untouched bool
}

// confirmUpdate reads the object back until it shows the update. A field that stays as it was is an
// error, and any other difference a warning.
func (r *Run) confirmUpdate(ctx context.Context) error {
	planned := r.Attrs
	var backoff rest.Backoff
	for start := time.Now(); ; {
		r.Attrs = mapping.Copy(planned)
		if err := r.readBack(ctx); err != nil {
			return err
		}
		differences := r.differences(planned, r.Prior)
		var untouched []string
		for _, d := range differences {
			if d.untouched {
				untouched = append(untouched, d.address)
			}
		}
		if untouched == nil {
			r.warnOfDifferences(differences)
			return nil
		}
		if r.busy() {
			start = time.Now()
		}
		if time.Since(start) > Patience {
			return fmt.Errorf("the API accepted the update, but has left %s as it was", strings.Join(untouched, ", "))
		}
		if backoff.Wait(ctx) != nil {
			return fmt.Errorf("waiting for the change to %s to show: %w", strings.Join(untouched, ", "), ctx.Err())
		}
	}
}

// busy reports whether the status that was last read says that the server is still at work.
func (r *Run) busy() bool {
	ready := r.Resource.Ready
	return ready != nil && !ready.settled(r.Response) && ready.failure(r.Response, ready.Failed) == nil
}

func (r *Run) warnOfDifferences(differences []difference) {
	var addresses []string
	for _, d := range differences {
		addresses = append(addresses, d.address)
	}
	if addresses != nil {
		r.Warnf("After the apply, the server does not hold what was planned for %s of %s.", strings.Join(addresses, ", "), r.ID())
	}
}

// differences compares the attributes, as just read, with the plan. prior is nil for a create.
func (r *Run) differences(planned, prior mapping.Object) []difference {
	s := r.Resource.Mapping.Scope(r.Provider.Settings, planned)
	return sides{held: r.Attrs, prior: prior, config: r.Config, updating: prior != nil}.compare(s)
}

// sides are the values of one block that its planned values are compared with.
type sides struct {
	held, prior, config mapping.Object
	updating            bool
}

func (b sides) compare(s *mapping.Scope) []difference {
	var found []difference
	for _, f := range s.Fields {
		want, held, prior := f.Meant(s.Attrs[f.Name]), b.held[f.Name], b.prior[f.Name]
		// The planned value of a computed field that the configuration leaves out is only the last one seen.
		serverChooses := f.Output || f.Computed && (f.Unset(want) || f.Unset(b.config[f.Name]))
		switch {
		case f.Labels != nil:
			found = append(found, b.compareLabels(s, f)...)
		case f.ReadPath() == "" || serverChooses:
			// There is nothing to compare.
		case f.Kind.Nested() && f.Equal != nil && f.Equal(s.For(f), held, want):
			// The hook speaks for the whole block.
		case f.Kind.Nested() && sameItems(s, f, held, want):
			found = append(found, b.compareItems(s, f)...)
		case f.Kind.Nested():
			untouched := b.updating && !sameItems(s, f, prior, want) && sameItems(s, f, prior, held)
			found = append(found, difference{s.Address(f.Name), !f.Unset(want), untouched})
		case !s.Same(f, held, want):
			untouched := b.updating && !s.Same(f, prior, want) && s.Same(f.Exact(), prior, held)
			found = append(found, difference{s.Address(f.Name), !mapping.IsEmpty(want), untouched})
		}
	}
	return found
}

// blocksOf returns a nested field's blocks. Unless its presence means something, a single block is
// always there, and may have nothing set.
func blocksOf(f *mapping.Field, v any) []any {
	items := f.Filled(mapping.Items(f.OrServerDefault(f.Meant(v))))
	if f.Kind == mapping.Block && len(items) == 0 && !f.Present() {
		return []any{mapping.Object{}}
	}
	return items
}

// sameItems reports whether two values of a nested field have the same blocks, whatever is in them.
func sameItems(s *mapping.Scope, f *mapping.Field, a, b any) bool {
	return s.SameBlocks(f, blocksOf(f, a), blocksOf(f, b))
}

func (b sides) compareItems(s *mapping.Scope, f *mapping.Field) []difference {
	if f.Unset(s.Attrs[f.Name]) && f.Unset(b.held[f.Name]) {
		return nil
	}
	want := blocksOf(f, s.Attrs[f.Name])
	partners := func(v any) []mapping.Object {
		items, paired := blocksOf(f, v), make([]mapping.Object, len(want))
		for i, j := range s.Pair(f, items, want) {
			if j >= 0 {
				paired[i] = mapping.AsObject(items[j])
			}
		}
		return paired
	}
	held, prior, config := partners(b.held[f.Name]), partners(b.prior[f.Name]), partners(b.config[f.Name])
	var found []difference
	for i, item := range want {
		// A field in an item that is new has no earlier value to be left at.
		inner := sides{held[i], prior[i], config[i], b.updating && prior[i] != nil}
		found = append(found, inner.compare(s.Enter(f, i, mapping.AsObject(item)))...)
	}
	return found
}

// compareLabels looks at the labels that the plan sets or removes. Others may add labels of their own.
func (b sides) compareLabels(s *mapping.Scope, f *mapping.Field) []difference {
	all := s.Fields.Named(f.Labels.Effective)
	if all.ReadPath() == "" {
		return nil
	}
	want, prior := mapping.AsObject(s.Attrs[all.Name]), mapping.AsObject(b.prior[all.Name])
	held := maps.Clone(mapping.AsObject(b.held[all.Name]))
	maps.DeleteFunc(held, func(key string, _ any) bool { return want[key] == nil && prior[key] == nil })
	plain := &mapping.Field{Kind: mapping.Map, Equal: f.Equal}
	if s.Same(plain, held, want) {
		return nil
	}
	untouched := b.updating && !s.Same(plain, prior, want) && s.Same(plain, prior, held)
	return []difference{{s.Address(f.Name), len(want) > 0, untouched}}
}
