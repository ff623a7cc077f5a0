package verify

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// testCase is one object, or one example, and the steps that it goes through.
type testCase struct {
	*suite
	// label is the resource block's label, and is in the object's address.
	label string
	// field is the one field that the test case is about, or nil.
	field *model.Field
	// pos is where a failure is reported that has no field.
	pos     api.Pos
	example bool
	// identity is equal for two test cases that would make the same object.
	identity string
	steps    []*step
	// imports and destroys say whether the test case is imported after its first step, and destroyed after its last.
	imports, destroys bool

	// at is the step being taken. state has the test case's entries in the state file, and first those after its create.
	current      *step
	state, first []json.RawMessage
	failed       bool
}

// step applies one configuration, after which the plan must be empty.
type step struct {
	check  string
	config synth.Config
	hcl    string
	// pos overrides the test case's.
	pos api.Pos
	// actions are those that the plan may have, where "" is no change. Nil allows any.
	actions []string
	// sends is true if a request must reach the server.
	sends bool
	// drifts goes back to the state after the create first, so that the steps since were someone else's.
	drifts bool
}

const labelPrefix = "tfv"

var labels atomic.Int64

// newCase returns a test case with a label of its own, and the maker of its configurations.
func (s *suite) newCase(f *model.Field) (*testCase, synth.Maker) {
	// With a fixed width, no label is the start of another.
	tc := &testCase{suite: s, field: f, pos: s.Resource.Def.Pos, label: fmt.Sprintf("%s%06d", labelPrefix, labels.Add(1))}
	return tc, s.maker(tc.label)
}

func (tc *testCase) address() string { return tc.Resource.Type + "." + tc.label }

// cases lists everything to try for the resource. types has those that an example can use.
func (s *suite) testCases(quick bool, types map[string]bool) []*testCase {
	if !s.runnable() {
		return nil
	}
	cases := append(s.exampleCases(types), s.iamCases()...)
	if s.Resource.IAMOnly {
		return cases
	}
	minimal, full := s.lifecycleCase("minimal", s.minimalConfig), s.lifecycleCase("full", synth.Maker.Full)
	cases = append(cases, minimal, full)
	var fields []*model.Field
	for f := range model.Walk(s.Resource.Fields) {
		if reason := s.advice[f].Skip; reason != "" {
			s.note("%s is not tried: %s", f.Path(), reason)
		} else if s.updatable(f) {
			fields = append(fields, f)
		}
	}
	if quick {
		full.changeAll(slices.DeleteFunc(fields, func(f *model.Field) bool { return s.advice[f].OneWay }))
		return cases
	}
	for _, f := range fields {
		if tc := s.fieldCase(f); tc != nil {
			cases = append(cases, tc)
		}
	}
	return cases
}

func (s *suite) updatable(f *model.Field) bool {
	pause := s.Resource.Table.Pause
	for at := f; at != nil; at = at.Parent {
		if s.advice[at].Skip != "" || !synth.Ordinary(s.Resource, at) {
			return false
		}
	}
	return !f.Replaces() && !synth.Addresses(s.Resource, f) && (pause == nil || pause.AllowedBy != f.Path())
}

// lifecycleCase creates, imports and destroys an object.
func (s *suite) lifecycleCase(name string, configure func(synth.Maker) synth.Config) *testCase {
	tc, m := s.newCase(nil)
	config := configure(m)
	// One object shows that the provider's own project and location are taken.
	if name != "minimal" {
		config = tc.isolate(m, config)
	}
	tc.create("create "+name, s.withAdvice(m, config, nil))
	tc.imports, tc.destroys = importable(s.Resource), true
	return tc
}

func importable(r *model.Resource) bool {
	return len(r.Table.ImportFormats) > 0 && !r.Table.ExcludeRead
}

// isolate gives an object a project of its own, and lets updates stop it.
func (tc *testCase) isolate(m synth.Maker, config synth.Config) synth.Config {
	r := tc.Resource
	if f := model.Named(r.Fields, "project"); f != nil && f.Settable() && synth.Addresses(r, f) && tc.described.Paths[f.Name] == "" {
		config = m.WithValue(config, f, tc.label)
	}
	if pause := r.Table.Pause; pause != nil && pause.AllowedBy != "" {
		config = m.WithValue(config, model.At(r.Fields, pause.AllowedBy), true)
	}
	return config
}

func (tc *testCase) create(check string, config synth.Config) {
	r := tc.Resource
	tc.identity = r.Type
	for _, f := range r.Fields {
		if synth.Addresses(r, f) && config[f.Name] == nil && f.API != "" && len(f.Settings) == 0 && f.Default == nil {
			tc.identity = "" // the server chooses
			break
		} else if synth.Addresses(r, f) && (r.Table.Nested != nil || slices.Contains(mapping.Placeholders(r.Table.Read.Path), f.Name)) {
			tc.identity += "/" + mapping.Text(config[f.Name])
		}
	}
	tc.steps = []*step{{check: check, config: config, hcl: tc.hcl(config), actions: []string{"create"}}}
}

// fieldCase changes one field, lets it drift back, and removes it. A block is added and removed.
func (s *suite) fieldCase(f *model.Field) *testCase {
	tc, m := s.newCase(f)
	with, ok := m.With(tc.isolate(m, s.minimalConfig(m)), f)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", f.Path())
		return nil
	}
	with = s.withAdvice(m, with, f)
	without, removable := m.Without(with, f)
	without = s.withAdvice(m, without, f)
	// Advice for the block around the field may ask for it.
	removable = removable && !s.adviceRequires(without, f)
	changed, changes := m.Changed(with, f)
	changed = s.withAdvice(m, changed, f)
	if changes = changes && !s.advice[f].Fixed && inPlace(s.Resource, with, changed); changes || !removable {
		tc.create("create", with)
	} else {
		tc.create("create", without)
		tc.then("addition", with)
	}
	back := !s.advice[f].OneWay
	if changes && tc.then("change", changed) && back {
		tc.then("drift", with)
	}
	if back && removable && synth.Get(tc.last().config, f) != nil {
		tc.then("removal", without)
	}
	if len(tc.steps) == 1 {
		return nil
	}
	return tc
}

// changeAll changes every field that the test case's configuration sets, lets them drift back, and removes them.
func (tc *testCase) changeAll(fields []*model.Field) {
	m, start := tc.maker(tc.label), tc.last().config
	edit := func(once func(synth.Config, *model.Field) (synth.Config, bool)) synth.Config {
		config := start
		for _, f := range fields {
			if next, ok := once(config, f); ok && inPlace(tc.Resource, start, next) {
				config = next
			}
		}
		return tc.withAdvice(m, config, nil)
	}
	change := func(config synth.Config, f *model.Field) (synth.Config, bool) {
		changed, ok := m.Changed(config, f)
		// A new item could equal what the first one is about to become.
		grows := slices.ContainsFunc(f.Children, func(child *model.Field) bool { return slices.Contains(fields, child) })
		return changed, ok && !tc.advice[f].Fixed && !grows
	}
	if tc.then("change", edit(change)) {
		tc.then("drift", start)
	}
	tc.then("removal", edit(m.Without))
}

func (tc *testCase) last() *step { return tc.steps[len(tc.steps)-1] }

// then adds a step to another configuration, unless that is the same or forces replacement.
func (tc *testCase) then(check string, config synth.Config) bool {
	before := tc.last().config
	if reflect.DeepEqual(before, config) || !inPlace(tc.Resource, before, config) {
		return false
	}
	st := &step{check: check, config: config, hcl: tc.hcl(config), actions: []string{"update"}}
	certain, drifts := false, false
	for _, d := range differences(tc.Resource.Fields, before, config) {
		f := d.field
		tc.changedFields[f] = true
		if !d.vanishes(tc.Resource) {
			certain, st.sends = true, st.sends || sent(f)
			// Drift that only a replacement could undo plans nothing.
			drifts = drifts || showsDrift(tc.Resource, f) && !conditional(f)
		}
		if conditional(f) {
			st.actions = []string{"update", "replace"}
		}
	}
	if !certain {
		st.actions = append(st.actions, "")
	}
	if st.drifts = check == "drift" && drifts; check == "drift" && !drifts {
		st.check = "change back"
	}
	tc.steps = append(tc.steps, st)
	return true
}

// hcl writes the test case's resource block. Its time limits end a wait that would never end.
func (tc *testCase) hcl(config synth.Config) string {
	limits := `create = "3m"` + "\n" + `    delete = "3m"`
	if tc.Resource.Timeouts.Update > 0 {
		limits += "\n" + `    update = "3m"`
	}
	block := strings.TrimSuffix(synth.HCL(tc.Resource, tc.label, config), "}\n")
	return block + "\n  timeouts {\n    " + limits + "\n  }\n}\n"
}
