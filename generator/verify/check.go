package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// applyStep plans and applies one step of each test case.
func (b *batch) applyStep(ctx context.Context, cases []*testCase, round int) error {
	var names []string
	refresh := false
	for _, tc := range cases {
		if tc.current = tc.steps[round]; tc.current.drifts {
			tc.state, refresh = tc.first, true
		}
		if !slices.Contains(names, tc.current.check) {
			names = append(names, tc.current.check)
		}
	}
	b.announce(cases, strings.Join(names, ", "))
	cases, actions, err := b.plan(ctx, cases, fmt.Sprint("-refresh=", refresh))
	if err != nil {
		return err
	}
	saved := b.savedPlan(ctx)
	for _, tc := range cases {
		switch action := actions[tc.address()]; {
		case tc.current.actions == nil || slices.Contains(tc.current.actions, action):
		case action == "" && tc.current.drifts:
			b.fail(tc, tc.field, "a change made on the server plans nothing", "")
		case action == "":
			b.fail(tc, tc.field, "the configuration has changed, but the plan is empty", "")
		default:
			b.failPlan(tc, saved, tc.address(), "the plan should be an update in place")
		}
	}
	b.server.Requests()
	if err := b.apply(ctx, cases); err != nil {
		return err
	}
	writes := b.server.Writes()
	for _, tc := range passing(cases) {
		if round == 0 {
			tc.first = tc.state
		}
		if tc.current.sends {
			b.checkSent(tc, writes)
		}
		if tc.hasSecret() && !tc.failed {
			b.checkStored(tc)
		}
	}
	return saved.err
}

// checkSent looks for a change in the requests. That it is stored is shown by the next plan, unless
// the field is never read; then its value must be in one of them.
func (b *batch) checkSent(tc *testCase, writes []*fake.Request) {
	var own strings.Builder
	id := mapping.LastSegment(mapping.Text(tc.attributes()["id"]))
	for _, req := range writes {
		body, _ := json.Marshal(req.Body) // it came from JSON
		if text := fmt.Sprint(req.Path, req.Query, string(body)); strings.Contains(text, tc.label) || strings.Contains(req.Path, "/"+id) {
			own.WriteString(text)
		}
	}
	if own.Len() == 0 {
		b.fail(tc, tc.field, "the apply succeeded, but no request reached the server", "")
	} else if f := tc.field; f != nil && unread(tc.Resource, f) && f.API != "" && !tc.hooked(f) {
		if value, isText := synth.Get(tc.current.config, f).(string); isText && !strings.Contains(own.String(), value) {
			b.fail(tc, f, "the new value is in none of the requests", "")
		}
	}
}

var notHeld = regexp.MustCompile(`the server does not hold what was planned for (.+?) of `)

// checkWarnings reports each field that the provider has found to differ on the server after an apply.
// The test case goes on, as its next plan shows what the difference costs.
func (b *batch) checkWarnings(cases []*testCase, warnings []terraform.Error) {
	for _, w := range warnings {
		match, tc := notHeld.FindStringSubmatch(w.Message), owner(cases, w.Address+" "+w.File)
		if match == nil || tc == nil {
			continue
		}
		// An example has objects of other types too.
		if !strings.HasPrefix(w.Address, tc.Resource.Type+".") {
			b.report(tc, nil, w.Address+": "+match[0]+"it", "")
			continue
		}
		for address := range strings.SplitSeq(match[1], ", ") {
			f := model.At(tc.Resource.Fields, itemIndex.ReplaceAllString(address, ""))
			b.report(tc, f, "after the apply, the server does not hold what was planned", "")
		}
	}
}

func (tc *testCase) hooked(f *model.Field) bool {
	r := tc.Resource
	expands := func(at *model.Field) bool { return r.HookIn(&at.Expand) != nil }
	return r.HookIn(&r.Table.Mapping.Encoder, &r.Table.Mapping.UpdateEncoder) != nil || selfOrParent(f, expands)
}

// attributes returns the test case's object in state.
func (tc *testCase) attributes() mapping.Object {
	var entry struct {
		Instances []struct{ Attributes mapping.Object }
	}
	if len(tc.state) == 0 {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(string(tc.state[0])))
	if decoder.UseNumber(); decoder.Decode(&entry) != nil || len(entry.Instances) == 0 {
		return nil
	}
	return entry.Instances[0].Attributes
}

// wantEmptyPlan checks that the test cases plan nothing.
func (b *batch) wantEmptyPlan(ctx context.Context, cases []*testCase, stage, complaint string, args ...string) error {
	if len(cases) == 0 {
		return nil
	}
	b.announce(cases, stage)
	cases, actions, err := b.plan(ctx, cases, args...)
	saved := b.savedPlan(ctx)
	for _, address := range slices.Sorted(maps.Keys(actions)) {
		b.failPlan(owner(cases, address), saved, address, complaint)
	}
	if err != nil {
		return err
	}
	return saved.err
}

// destroy deletes the objects. With the state from before, a refresh must then find them gone.
func (b *batch) destroy(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	before := map[*testCase][]json.RawMessage{}
	for _, tc := range cases {
		tc.current, before[tc] = &step{check: "destroy", hcl: tc.current.hcl, pos: tc.current.pos}, tc.state
	}
	b.announce(cases, "destroy")
	cases, _, err := b.plan(ctx, cases, "-destroy", "-refresh=false")
	if err == nil {
		err = b.apply(ctx, cases)
	}
	cases = slices.DeleteFunc(passing(cases), func(tc *testCase) bool {
		table := tc.Resource.Table
		tc.state = before[tc]
		return tc.last().config == nil || table.Delete.Method == "" || table.ExcludeRead || tc.attributes()[table.DeletionPolicy] == "ABANDON"
	})
	if err != nil || len(cases) == 0 {
		return err
	}
	b.announce(cases, "gone")
	cases, actions, err := b.plan(ctx, cases)
	for _, tc := range cases {
		if actions[tc.address()] != "create" {
			b.fail(tc, nil, "the object was destroyed, but a refresh still finds it", "")
		}
	}
	return err
}
