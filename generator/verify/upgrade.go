package verify

import (
	"context"
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// upgradeLanes builds the base's provider, and makes lanes from what the base's users could write.
// They report to the subjects of today, whose lines a failure names.
func (r *run) upgradeLanes(ctx context.Context, current []*subject) (subjects []*subject, lanes []*lane, err error) {
	olds, err := r.subjects(r.Base)
	if err != nil {
		return nil, nil, err
	}
	needed := r.needed(r.Base, olds)
	for _, old := range olds {
		i := slices.IndexFunc(current, func(s *subject) bool { return s.Resource.Type == old.Resource.Type })
		if i < 0 {
			old.Failures = []*Failure{{Pos: old.Resource.Def.Pos, Check: "upgrade", Message: "the base has this resource, and the new provider does not"}}
			subjects = append(subjects, old)
			continue
		}
		now := current[i]
		if subjects = append(subjects, now); now.Skipped || old.Skipped {
			now.Skipped, now.Notes = true, slices.Compact(append(now.Notes, old.Notes...))
			continue
		}
		if c := r.blueprint.Contract(now.Resource); c != nil && !old.Resource.IAMOnly {
			old.described = c.Review(old.Resource)
		}
		for _, l := range old.oldLanes(now.Resource, needed.types) {
			l.subject, l.pos, l.field = now, now.Resource.Def.Pos, nil
			lanes = append(lanes, l)
		}
		now.Notes = append(now.Notes, old.Notes...)
	}
	for _, s := range current {
		if !slices.Contains(subjects, s) {
			s.Skipped, subjects = true, append(subjects, s)
			s.note("it is not in the base")
		}
	}
	if len(lanes) > 0 {
		r.oldProviders, err = r.build(ctx, needed, "base-provider", r.renderBase)
	}
	return subjects, lanes, err
}

// oldLanes has the examples, the minimal and full configurations, and the least that holds each block
// which has gained a field: a new default shows only where its block is written.
func (s *subject) oldLanes(now *model.Resource, types map[string]bool) []*lane {
	lanes := append(s.exampleLanes(types), s.policyLanes()...)
	if s.Resource.IAMOnly {
		return lanes
	}
	lanes = append(lanes, s.wholeLane("minimal", s.least), s.wholeLane("full", synth.Maker.Full))
	for f := range model.Walk(s.Resource.Fields) {
		same := model.At(now.Fields, f.Path())
		if same == nil || !synth.Ordinary(s.Resource, f) || s.advice[f].Skip != "" {
			continue
		}
		if slices.ContainsFunc(same.Children, func(child *model.Field) bool { return model.Named(f.Children, child.Name) == nil }) {
			lanes = append(lanes, s.wholeLane("with "+f.Path(), func(m synth.Maker) synth.Config {
				config, _ := m.With(s.least(m), f) // if the block cannot be set, this is the minimal one again
				return config
			}))
		}
	}
	return lanes
}

// upgrade creates the objects with the old provider, and plans with the new.
func (b *batch) upgrade(ctx context.Context) error {
	b.tf.Providers = b.oldProviders
	for _, l := range b.lanes {
		l.steps[0].check += " with the base"
	}
	if err := b.take(ctx, b.lanes, 0); err != nil {
		return err
	}
	b.tf.Providers = b.providers
	lanes := alive(b.lanes)
	for _, pass := range [][2]string{{"upgrade", "-refresh=true"}, {"upgrade without refresh", "-refresh=false"}} {
		for _, l := range lanes {
			l.at, l.failed = &step{check: pass[0], hcl: l.at.hcl}, false
		}
		if err := b.wantEmpty(ctx, lanes, pass[0], "the new provider's plan is not empty", pass[1]); err != nil {
			return err
		}
	}
	return b.makeAgain(ctx, alive(lanes))
}

// makeAgain creates the objects with the new provider, on an empty server. What the server fills in
// replaces no existing object, but a new one would be replaced on every run.
func (b *batch) makeAgain(ctx context.Context, lanes []*lane) error {
	if len(lanes) == 0 {
		return nil
	}
	b.cloud.Close()
	if err := b.serve(b.tf.Dir); err != nil {
		return err
	}
	for _, l := range lanes {
		l.state, l.steps[0].check = nil, "upgrade"
	}
	if err := b.take(ctx, lanes, 0); err != nil {
		return err
	}
	return b.wantEmpty(ctx, alive(lanes), "new objects", "the plan for an object that the new provider has made is not empty")
}
