package verify

import (
	"context"
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// upgradeCases builds the base's provider, and makes test cases from what the base's users could write.
// They report to the suites of today, whose lines a failure names.
func (r *run) upgradeCases(ctx context.Context, current []*suite) (suites []*suite, cases []*testCase, err error) {
	olds, err := r.suites(r.Base)
	if err != nil {
		return nil, nil, err
	}
	needed := r.needed(r.Base, olds)
	for _, old := range olds {
		i := slices.IndexFunc(current, func(s *suite) bool { return s.Resource.Type == old.Resource.Type })
		if i < 0 {
			old.Failures = []*Failure{{Pos: old.Resource.Def.Pos, Check: "upgrade", Message: "the base has this resource, and the new provider does not"}}
			suites = append(suites, old)
			continue
		}
		now := current[i]
		if suites = append(suites, now); now.Skipped || old.Skipped {
			now.Skipped, now.Notes = true, slices.Compact(append(now.Notes, old.Notes...))
			continue
		}
		if c := r.blueprint.Contract(now.Resource); c != nil && !old.Resource.IAMOnly {
			old.described = c.Review(old.Resource)
		}
		for _, tc := range old.baseCases(now.Resource, needed.types) {
			tc.suite, tc.pos, tc.field = now, now.Resource.Def.Pos, nil
			cases = append(cases, tc)
		}
		now.Notes = append(now.Notes, old.Notes...)
	}
	for _, s := range current {
		if !slices.Contains(suites, s) {
			s.Skipped, suites = true, append(suites, s)
			s.note("it is not in the base")
		}
	}
	if len(cases) > 0 {
		r.oldProviders, err = r.build(ctx, needed, "base-provider", r.renderBase)
	}
	return suites, cases, err
}

// baseCases has the examples, the minimal and full configurations, and the least that holds each block
// which has gained a field: a new default shows only where its block is written.
func (s *suite) baseCases(now *model.Resource, types map[string]bool) []*testCase {
	cases := append(s.exampleCases(types), s.iamCases()...)
	if s.Resource.IAMOnly {
		return cases
	}
	cases = append(cases, s.lifecycleCase("minimal", s.guide().Minimal), s.lifecycleCase("full", synth.Maker.Full))
	for f := range model.Walk(s.Resource.Fields) {
		same := model.At(now.Fields, f.Path())
		if same == nil || !synth.Ordinary(s.Resource, f) || s.advice[f].Skip != "" {
			continue
		}
		if slices.ContainsFunc(same.Children, func(child *model.Field) bool { return model.Named(f.Children, child.Name) == nil }) {
			cases = append(cases, s.lifecycleCase("with "+f.Path(), func(m synth.Maker) synth.Config {
				config, _ := m.With(s.guide().Minimal(m), f) // if the block cannot be set, this is the minimal one again
				return config
			}))
		}
	}
	return cases
}

// upgrade creates the objects with the old provider, and plans with the new.
func (b *batch) upgrade(ctx context.Context) error {
	if err := b.createWithBase(ctx); err != nil {
		return err
	}
	b.tf.Providers = b.providers
	cases := passing(b.cases)
	for _, pass := range [][2]string{{"upgrade", "-refresh=true"}, {"upgrade without refresh", "-refresh=false"}} {
		for _, tc := range cases {
			tc.current, tc.failed = &step{check: pass[0], hcl: tc.current.hcl}, false
		}
		if err := b.wantEmptyPlan(ctx, cases, pass[0], "the new provider's plan is not empty", pass[1]); err != nil {
			return err
		}
	}
	return b.makeAgain(ctx, passing(cases))
}

// createWithBase creates the objects with the old provider, or as much of each as it can.
func (b *batch) createWithBase(ctx context.Context) error {
	b.tf.Providers = b.oldProviders
	for _, tc := range b.cases {
		tc.steps[0].check += " with the base"
	}
	if err := b.applyStep(ctx, b.cases, 0); err != nil {
		return err
	}
	again := false
	for _, tc := range b.cases {
		if !tc.failed {
			continue
		}
		narrowed, err := b.narrow(ctx, tc)
		if err != nil {
			return err
		}
		again = again || narrowed
	}
	if !again {
		return nil
	}
	// A failed create may have left something behind.
	return b.createAfresh(ctx, passing(b.cases), b.oldProviders)
}

// createAfresh creates objects on an empty server.
func (b *batch) createAfresh(ctx context.Context, cases []*testCase, providers map[string]string) error {
	b.server.Close()
	if err := b.startFake(b.tf.Dir); err != nil {
		return err
	}
	b.tf.Providers = providers
	for _, tc := range cases {
		tc.state = nil
	}
	return b.applyStep(ctx, cases, 0)
}

// makeAgain creates the objects with the new provider, on an empty server. What the server fills in
// replaces no existing object, but a new one would be replaced on every run.
func (b *batch) makeAgain(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	for _, tc := range cases {
		tc.steps[0].check = "upgrade"
	}
	if err := b.createAfresh(ctx, cases, b.providers); err != nil {
		return err
	}
	return b.wantEmptyPlan(ctx, passing(cases), "new objects", "the plan for an object that the new provider has made is not empty")
}
