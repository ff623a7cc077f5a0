package verify

import (
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// testCases lists what to try for the resource, apart from its write-only attributes. The types are
// those that an example can use.
func (s *suite) testCases(quick bool, types map[string]bool) []*testCase {
	if !s.runnable() {
		return nil
	}
	cases := append(s.exampleCases(types), s.iamCases()...)
	if s.Resource.IAMOnly {
		return cases
	}
	minimal := s.lifecycleCase("minimal", s.guide().Minimal)
	full := s.lifecycleCase("full", synth.Maker.Full)
	cases = append(cases, minimal, full)

	fields := s.fieldsToChange()
	if quick {
		full.changeAll(filter(fields, func(f *model.Field) bool { return !s.advice[f].OneWay }))
		return append(cases, s.oneAtATimeCases(fields)...)
	}
	full.changeOneAtATime(fields)
	for _, f := range fields {
		if tc := s.fieldCase(f); tc != nil {
			cases = append(cases, tc)
		}
	}
	return cases
}

// fieldsToChange chooses the fields whose updates are tried, and notes those that advice leaves out.
func (s *suite) fieldsToChange() []*model.Field {
	var fields []*model.Field
	for f := range model.Walk(s.Resource.Fields) {
		if reason := s.advice[f].Skip; reason != "" {
			s.note("%s is not tried: %s", f.Path(), reason)
		} else if s.updatable(f) {
			fields = append(fields, f)
		}
	}
	return fields
}

// lifecycleCase creates, imports and destroys an object.
func (s *suite) lifecycleCase(name string, configure func(synth.Maker) synth.Config) *testCase {
	tc, m := s.newCase(nil)
	config := configure(m)
	// The minimal object is left to the provider's own settings, to show that they are used.
	if name != "minimal" {
		config = tc.isolate(m, config)
	}
	tc.create("create "+name, s.guide().Apply(m, config, nil))
	tc.imports, tc.destroys = s.Resource.Importable(), true
	return tc
}

// fieldCase changes one field, lets it drift back, and removes it. A field that has no second value,
// such as a block, is added and removed. It returns nil if there is nothing to try.
func (s *suite) fieldCase(f *model.Field) *testCase {
	tc, m := s.newCase(f)
	with, ok := tc.configWithField(m)
	if !ok {
		return nil
	}
	without, removable := m.Without(with, f)
	without = s.guide().Apply(m, without, f)
	removable = removable && !s.guide().Requires(without, f)

	changed, changeable := m.Changed(with, f)
	changed = s.guide().Apply(m, changed, f)
	changeable = changeable && !s.advice[f].Fixed && inPlace(s.Resource, with, changed)

	reversible := !s.advice[f].OneWay
	// The removal of a value that is the default would show nothing.
	if changeable && reversible && s.isDefault(f, synth.Get(with, f)) {
		with, changed = changed, with
	}
	if removable && !changeable {
		tc.create("create", without)
		tc.update("addition", with)
	} else {
		tc.create("create", with)
	}
	if changeable {
		if added := tc.update("change", changed); added && reversible {
			tc.goBack(with)
		}
	}
	isSet := synth.Get(tc.last().config, f) != nil
	if isSet && removable && reversible {
		tc.update("removal", without)
	}
	if len(tc.steps) == 1 {
		return nil
	}
	return tc
}

// changeAll adds steps that change the fields together, let them drift back, and remove them.
func (tc *testCase) changeAll(fields []*model.Field) {
	m, start := tc.maker, tc.last().config
	// editAll applies an edit to each field that takes it without a replacement.
	editAll := func(edit func(synth.Config, *model.Field) (synth.Config, bool)) synth.Config {
		config := start
		for _, f := range fields {
			if next, ok := edit(config, f); ok && inPlace(tc.Resource, start, next) {
				config = next
			}
		}
		return tc.guide().Apply(m, config, nil)
	}
	change := func(config synth.Config, f *model.Field) (synth.Config, bool) {
		// A list of blocks changes by gaining an item, which could equal what its first item is about to become.
		itemChanges := slices.ContainsFunc(f.Children, func(child *model.Field) bool { return slices.Contains(fields, child) })
		if itemChanges || tc.advice[f].Fixed {
			return nil, false
		}
		return m.Changed(config, f)
	}
	if tc.update("change", editAll(change)) {
		tc.goBack(start)
	}
	tc.update("removal", editAll(m.Without))
}

// oneAtATimeCases gives a quick run another full object for changeOneAtATime, which then takes no more runs
// of Terraform. There is none if each update has a mask, since a mask keeps what it does not name.
func (s *suite) oneAtATimeCases(fields []*model.Field) []*testCase {
	hasNoMask := func(call *lifecycle.Call) bool { return !call.Mask }
	if !slices.ContainsFunc(s.Resource.Table.Calls, hasNoMask) || len(fields) < 2 {
		return nil
	}
	tc := s.lifecycleCase("full", synth.Maker.Full)
	tc.imports = false
	if tc.changeOneAtATime(fields); len(tc.steps) == 1 {
		return nil
	}
	return []*testCase{tc}
}

// changeOneAtATime adds two steps that each change one field of a full object. An update that blanks what it
// leaves out shows only so. Two are needed, as the first field may itself be the one at risk.
func (tc *testCase) changeOneAtATime(fields []*model.Field) {
	// Text at the top is the least likely to be tied to another field's value.
	isPlainText := func(f *model.Field) bool { return f.Parent == nil && f.Kind == mapping.String && len(f.Enum) == 0 }
	others := filter(fields, func(f *model.Field) bool { return !isPlainText(f) })
	const wanted = 2
	done := 0
	for _, f := range append(filter(fields, isPlainText), others...) {
		if f.Kind.Nested() || !changeIsSent(f) || tc.advice[f].Fixed || tc.advice[f].OneWay {
			continue
		}
		changed, ok := tc.maker.Changed(tc.last().config, f)
		if ok && tc.update("change of only "+f.Path(), tc.guide().Apply(tc.maker, changed, f)) {
			done++
		}
		if done == wanted {
			return
		}
	}
}
