package verify

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file checks what the server was sent and what it holds, apart from what the provider makes of that.
// A definition can tell the provider to ignore a value, and then no plan shows that it is wrong.

// applyAndInspect applies the saved plan of the step at an index, and then looks at the server.
func (b *batch) applyAndInspect(ctx context.Context, cases []*testCase, index int) error {
	newWrites := b.watchWrites()
	if err := b.apply(ctx, cases); err != nil {
		return err
	}
	writes := newWrites()
	for _, tc := range passing(cases) {
		if tc.current.sends {
			b.checkSent(tc, writes)
		}
		if tc.isWriteOnly() && !tc.failed && b.real == nil {
			b.checkSecretStored(tc)
		}
		if tc.current.config != nil && !tc.failed && b.Base == nil {
			b.checkHeld(ctx, tc, index)
		}
	}
	return ctx.Err()
}

// watchWrites returns a function that gives the address and body of each write from now on.
func (b *batch) watchWrites() func() []string {
	if b.real == nil {
		b.server.Requests() // reading the log empties it
		return b.fakeWrites
	}
	earlier := len(b.real.gateway.Writes())
	return func() []string { return b.real.gateway.Writes()[earlier:] }
}

// checkSent fails a test case whose change made no request. The next plan shows that the right value
// was stored, except for a field that is never read, whose value is therefore looked for here.
func (b *batch) checkSent(tc *testCase, writes []string) {
	id := mapping.LastSegment(mapping.Text(tc.attributes()["id"]))
	names := append(tc.chosenIDs(), tc.label, "/"+id)
	own := filter(writes, func(write string) bool { return containsAny(write, names) })
	if len(own) == 0 {
		b.fail(tc, tc.field, "the apply succeeded, but no request reached the server", "")
		return
	}
	f := tc.field
	if f == nil || f.API == "" || !tc.Resource.NeverReads(f) || sentThroughHook(tc.Resource, f) {
		return
	}
	value, isText := synth.Get(tc.current.config, f).(string)
	if isText && !strings.Contains(strings.Join(own, "\n"), value) {
		b.fail(tc, f, "the new value is in none of the requests", "")
	}
}

// chosenIDs returns the values of the outputs by which an update may name the test case's object.
func (tc *testCase) chosenIDs() (ids []string) {
	for _, call := range tc.Resource.Table.Calls {
		for _, name := range mapping.Placeholders(fmt.Sprint(call.Path, call.Body)) {
			f, id := model.Named(tc.Resource.Fields, name), mapping.Text(tc.attributes()[name])
			if f != nil && f.Output && id != "" {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// checkHeld reads the object, and compares each field with the step's configuration and the one before it.
// The fake is asked only about defaults, since it is made from the definition.
func (b *batch) checkHeld(ctx context.Context, tc *testCase, index int) {
	var before synth.Config
	if index > 0 {
		before = tc.steps[index-1].config
	}
	now, r := tc.current.config, tc.Resource
	fields := filter(slices.Collect(model.Walk(r.Fields)), tc.showsPlainly)
	reset := filter(fields, func(f *model.Field) bool { return isRemoved(f, before, now) && tc.defaultOnRemoval(f) != nil })
	if r.Table.ExcludeRead || b.real == nil && len(reset) == 0 {
		return
	}
	heldBefore := tc.held
	var err error
	if tc.held, err = b.readObject(ctx, tc); err != nil {
		b.fail(tc, nil, "reading the object from the server: "+err.Error(), "")
	}
	if tc.held == nil {
		return
	}
	for _, f := range fields {
		held, was := valueIn(tc.held, f), synth.Get(before, f)
		// A value that the server hides or respells is left to the provider to compare.
		showedValue := b.real != nil && !mapping.IsEmpty(was) && sameJSON(valueIn(heldBefore, f), was)
		switch want := synth.Get(now, f); {
		case slices.Contains(reset, f) && !isSameValue(held, tc.defaultOnRemoval(f)):
			b.fail(tc, f, fmt.Sprintf("the server holds %s, and not its default %s", live.JSON(held), live.JSON(tc.defaultOnRemoval(f))), "")
		case !showedValue:
		case reflect.DeepEqual(was, want) && mapping.IsEmpty(held):
			b.fail(tc, f, "the field is not changed, but the server has lost its value "+live.JSON(was), "")
		case sameJSON(held, was) && tc.mustLeave(f, was, want):
			b.fail(tc, f, "the server still holds "+live.JSON(was), "")
		}
	}
}

// readObject returns the server's JSON for a test case's object. It is nil if only a built provider can read that.
func (b *batch) readObject(ctx context.Context, tc *testCase) (mapping.Object, error) {
	r, run := tc.Resource, &lifecycle.Run{Attrs: tc.attributes(), Private: &mapping.PrivateState{}}
	slots := []any{&r.Table.Hooks.PreRead, &r.Table.Hooks.PostFetch, &r.Table.Mapping.Decoder}
	switch {
	case b.real != nil && live.GoHookIn(r, slots...) == nil:
		run.Provider, run.Resource = b.real.session.Provider, b.real.session.Resource(r.Type).Table
	case b.real == nil && r.HookIn(slots...) == nil:
		run.Provider, run.Resource = b.fakeProvider(), r.Table
	default:
		return nil, nil
	}
	return run.Fetch(ctx)
}

// showsPlainly reports whether a field has one place in a response, and the same form there as in a configuration.
func (s *suite) showsPlainly(f *model.Field) bool {
	r := s.Resource
	inList := selfOrParent(f.Parent, func(block *model.Field) bool { return block.Kind != mapping.Block || block.Select != nil })
	converted := selfOrParent(f, func(at *model.Field) bool {
		return at.API == "" || at.ReadFrom != "" || r.HookIn(&at.Flatten, &at.Expand) != nil
	})
	return s.canVary(f) && !f.Kind.Nested() && !f.Sensitive && !inList && !converted
}

func valueIn(object mapping.Object, f *model.Field) any {
	return mapping.Dig(object, generic.JSONPath(f))
}

// isRemoved reports whether a step takes a field out, and leaves the block around it.
func isRemoved(f *model.Field, before, after synth.Config) bool {
	blockStays := f.Parent == nil || synth.Get(after, f.Parent) != nil
	return blockStays && synth.Get(before, f) != nil && synth.Get(after, f) == nil
}

// mustLeave reports whether the definition promises that a value goes when the field is changed or removed.
func (s *suite) mustLeave(f *model.Field, was, want any) bool {
	if want != nil {
		return !reflect.DeepEqual(was, want) && s.Resource.HookIn(&f.Equal) == nil
	}
	// Without a known default, a Boolean or an enum may well have been at it.
	mayBeDefault := f.Computed && s.serverDefault(f) == nil && (f.Kind == mapping.Bool || len(f.Enum) > 0)
	return !s.isDefault(f, was) && !mayBeDefault && !selfOrParent(f, keepsServerValue)
}

// serverDefault returns the value that the quirks always give a field which is not set, or nil.
func (s *suite) serverDefault(f *model.Field) any {
	path := generic.JSONPath(f)
	quirks := s.quirks.Of(path)
	if path == "" || slices.ContainsFunc(quirks, func(q *generic.Quirk) bool { return q.WhenSet != "" }) {
		return nil
	}
	return quirks.Joined().Default
}

// defaultOnRemoval returns the value that the server must show once a field is removed, or nil.
func (s *suite) defaultOnRemoval(f *model.Field) any {
	quirk := s.quirks.Of(generic.JSONPath(f)).Joined()
	promised := f.Default == nil && (f.ClearOnRemoval || f.ServerDefault != nil)
	canBeSetBack := quirk.OnUpdate == "" && !selfOrParent(f.Parent, keepsServerValue)
	showsDefault := !quirk.NeverReturned && !quirk.OnlyInCreate && quirk.Masked == ""
	if !promised || !canBeSetBack || !showsDefault {
		return nil
	}
	if known := s.serverDefault(f); known != nil || s.live == nil {
		return known
	}
	return f.ServerDefault
}

// isDefault reports whether a value is the one that a field has anyway.
func (s *suite) isDefault(f *model.Field, v any) bool {
	return slices.ContainsFunc([]any{f.Default, f.ServerDefault, s.serverDefault(f)}, func(known any) bool {
		return known != nil && isSameValue(v, known)
	})
}

// sameJSON compares two values by their JSON, and so takes a number of one type for that of another.
func sameJSON(a, b any) bool { return live.JSON(a) == live.JSON(b) }

// isSameValue compares the values inside two pieces of JSON. Their order, case and types may differ, and zeros
// may be left out.
func isSameValue(a, b any) bool {
	leaves := func(v any) (texts []string) {
		mapping.Leaves(v, func(leaf any) {
			if text := strings.ToLower(mapping.Text(leaf)); !slices.Contains([]string{"", "0", "false"}, text) {
				texts = append(texts, text)
			}
		})
		slices.Sort(texts)
		return texts
	}
	return slices.Equal(leaves(a), leaves(b))
}
