package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// applyStep plans and applies the step at an index of each test case.
func (b *batch) applyStep(ctx context.Context, cases []*testCase, index int) error {
	var checks []string
	refresh := false
	for _, tc := range cases {
		tc.current = tc.steps[index]
		if tc.current.drifts {
			tc.state = tc.createdState
			refresh = true
		}
		if !slices.Contains(checks, tc.current.check) {
			checks = append(checks, tc.current.check)
		}
	}
	b.announce(cases, strings.Join(checks, ", "))
	cases, actions, err := b.plan(ctx, cases, fmt.Sprint("-refresh=", refresh))
	if err != nil {
		return err
	}
	saved := b.savedPlan(ctx)
	for _, tc := range cases {
		b.checkAction(tc, actions[tc.address()], saved)
	}
	if err := b.applyAndInspect(ctx, cases, index); err != nil {
		return err
	}
	if index == 0 {
		for _, tc := range passing(cases) {
			tc.createdState = tc.state
		}
	}
	return saved.err
}

// checkAction fails a test case whose plan has an action that its step does not allow.
func (b *batch) checkAction(tc *testCase, action string, saved *savedPlan) {
	if allowed := tc.current.actions; allowed == nil || slices.Contains(allowed, action) {
		return
	}
	switch {
	case action != noChange:
		b.failPlan(tc, saved, tc.address(), "the plan should be an update in place")
	case tc.current.drifts:
		b.fail(tc, tc.field, "a change made on the server plans nothing", "")
	default:
		b.fail(tc, tc.field, "the configuration has changed, but the plan is empty", "")
	}
}

// wantEmptyPlan fails, with the complaint, each test case for which anything is planned.
func (b *batch) wantEmptyPlan(ctx context.Context, cases []*testCase, stage, complaint string, args ...string) error {
	if len(cases) == 0 {
		return nil
	}
	b.announce(cases, stage)
	cases, actions, err := b.plan(ctx, cases, args...)
	if err != nil {
		return err
	}
	saved := b.savedPlan(ctx)
	for _, address := range slices.Sorted(maps.Keys(actions)) {
		b.failPlan(caseNamedIn(cases, address), saved, address, complaint)
	}
	return saved.err
}
