package verify

import (
	"context"
	"encoding/json"
)

// destroy deletes the objects. With the state from before, a refresh must then find them gone.
func (b *batch) destroy(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	stateBefore := map[*testCase][]json.RawMessage{}
	for _, tc := range cases {
		tc.current = &step{check: "destroy", hcl: tc.current.hcl, pos: tc.current.pos}
		stateBefore[tc] = tc.state
	}
	b.announce(cases, "destroy")
	cases, _, err := b.plan(ctx, cases, "-destroy", "-refresh=false")
	if err != nil {
		return err
	}
	if err := b.apply(ctx, cases); err != nil {
		return err
	}
	for _, tc := range cases {
		tc.state = stateBefore[tc]
	}
	return b.wantGone(ctx, filter(passing(cases), (*testCase).deletionShows))
}

// deletionShows reports whether a destroy deletes the test case's object, and a refresh can see that.
// It is false for examples and IAM, which do not have one object at a known address.
func (tc *testCase) deletionShows() bool {
	table := tc.Resource.Table
	abandoned := table.Delete.Method == "" || tc.attributes()[table.DeletionPolicy] == "ABANDON"
	return tc.last().config != nil && !abandoned && !table.ExcludeRead
}

// wantGone fails each test case whose object a refresh still finds.
func (b *batch) wantGone(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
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
