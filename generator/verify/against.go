package verify

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/provider"
	"github.com/tfloom/tfloom/generator/synth"
	"github.com/tfloom/tfloom/generator/verify/against"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Other is a provider to compare ours with.
type Other struct {
	// Binary is an absolute path.
	Binary string
	// Settings may be nil.
	Settings *against.Settings
}

// downstreamsLike returns the downstream that the binary is named after, or else the usual ones.
func (o *Other) downstreamsLike(s *Root, usual []*api.Downstream) []*api.Downstream {
	name := provider.TypeName(strings.TrimSuffix(filepath.Base(o.Binary), ".exe"))
	name, _, _ = strings.Cut(name, "_v")
	for _, d := range s.Downstreams {
		if d.Target == "provider" && provider.TypeName(d.Name) == name && len(s.Options.Downstreams) == 0 {
			return []*api.Downstream{d}
		}
	}
	return usual
}

// comparedSubject is a resource that is being compared.
type comparedSubject struct {
	*subject
	intended []*against.Intended
	inSchema []*against.Difference
	cases    []*against.Case
}

// compare runs the subjects under our provider and the other.
func (r *run) compare(ctx context.Context, subjects []*subject, needed selection) error {
	var compared []*comparedSubject
	for _, s := range subjects {
		if s.Skipped {
			continue
		}
		intended, diags := against.ReadIntended(r.session.Project, s.Resource.Product.Def)
		if err := diags.Err(); err != nil {
			return err
		}
		entries := intended[s.Resource.Name]
		if err := against.CheckIntended(s.Resource, entries).Err(); err != nil && isNewest(s.Resource) {
			return err
		}
		compared = append(compared, &comparedSubject{subject: s, intended: entries})
	}
	if len(compared) == 0 {
		return nil
	}
	folders, err := r.build(ctx, needed, "provider")
	if err != nil {
		return err
	}
	d := r.downstream
	c := &against.Comparison{
		Ours: terraform.ProviderFile(folders[d.Provider], d.Provider), Theirs: r.Against.Binary, Settings: r.Against.Settings,
		Downstream: d, Model: needed.model, Blueprint: r.blueprint, Dir: filepath.Join(r.dir, "against"),
	}
	defer c.Close()
	if err := c.Start(ctx); err != nil {
		return err
	}
	var cases []*against.Case
	for _, s := range compared {
		if s.Skipped = !c.Has(s.Resource); s.Skipped {
			s.note("the other provider does not have it")
			continue
		}
		if contract := r.blueprint.Contract(s.Resource); contract != nil && !s.Resource.IAMOnly {
			s.described = contract.Review(s.Resource)
		}
		s.prepare(c, r.Quick, needed.types)
		cases = append(cases, s.cases...)
	}
	r.progress("comparing %d cases with %s", len(cases), filepath.Base(c.Theirs))
	var finished atomic.Int64
	err = c.Run(ctx, cases, func() {
		const every = 200
		if n := finished.Add(1); n%every == 0 {
			r.progress("%d of %d cases", n, len(cases))
		}
	})
	for _, s := range compared {
		if !s.Skipped {
			s.conclude(r.Quick)
		}
	}
	return err
}

func isNewest(r *model.Resource) bool { return r.Product.Version == newestVersion(r.Product.Def) }

// prepare compares the schemas, and makes the cases from what both providers let a user write.
func (s *comparedSubject) prepare(c *against.Comparison, quick bool, types map[string]bool) {
	r := s.Resource
	s.inSchema = c.CompareSchemas(r)
	for _, name := range c.OwnIdentities(r) {
		s.note("only ours stores an identity for %s, which must leave the state before the other provider can read it", name)
	}
	for _, l := range slices.Concat(s.exampleLanes(types), s.policyLanes()) {
		s.add(l, nil)
	}
	if r.IAMOnly {
		return
	}
	var fields []*model.Field
	for f := range model.Walk(r.Fields) {
		a := s.advice[f]
		if a.Skip != "" {
			s.note("%s is not tried: %s", f.Path(), a.Skip)
		} else if f.Settable() && !c.CanSet(r, f) {
			a.Skip = "the other provider cannot set it"
			s.advice[f] = a
		}
		untried := func(at *model.Field) bool { return s.advice[at].Skip != "" || !synth.Ordinary(r, at) }
		if !outwards(f, untried) {
			fields = append(fields, f)
		}
	}
	s.add(s.wholeLane("minimal", s.least), nil)
	full := s.wholeLane("full", synth.Maker.Full)
	full.changeAll(slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !s.changeable(f) || s.advice[f].OneWay }))
	s.add(full, nil)
	if !quick {
		for _, f := range fields {
			s.add(s.editLane(f), f)
		}
	}
}

// editLane sets one field, changes it, removes it and adds it again, whether or not that replaces the object.
func (s *subject) editLane(f *model.Field) *lane {
	l, m := s.newLane(f)
	with, ok := m.With(l.setApart(m, s.least(m)), f)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", f.Path())
		return l
	}
	add := func(check string, config synth.Config) {
		if config = s.advised(m, config, f); len(l.steps) == 0 || !reflect.DeepEqual(config, l.last().config) {
			l.steps = append(l.steps, &step{check: check, config: config})
		}
	}
	without, removable := m.Without(with, f)
	removable = removable && !s.asksFor(s.advised(m, without, f), f)
	changed, changes := m.Changed(with, f)
	oneWay := s.advice[f].OneWay
	switch blank, valid := blankBlock(m, with, f); {
	case oneWay && removable:
		add("create", without)
		add("addition", with)
	case valid && !oneWay:
		add("create", blank)
		add("change", with)
	default:
		add("create", with)
	}
	if changes && !s.advice[f].Fixed {
		add("change", changed)
	}
	if removable && !oneWay {
		add("removal", without)
		add("addition", with)
	}
	return l
}

// blankBlock returns a configuration with nothing set in a single block, if that is valid. Whether such
// a block is sent is easy to get wrong.
func blankBlock(m synth.Maker, config synth.Config, block *model.Field) (synth.Config, bool) {
	if block.Kind != mapping.Block {
		return nil, false
	}
	for _, f := range block.Children {
		if synth.Get(config, f) == nil {
			continue
		}
		var removed bool
		if config, removed = m.Without(config, f); !removed {
			return nil, false
		}
	}
	return config, len(mapping.First(synth.Get(config, block))) == 0
}

// add makes a case of a lane.
func (s *comparedSubject) add(l *lane, f *model.Field) {
	if len(l.steps) == 0 {
		return
	}
	c := &against.Case{Resource: s.Resource, Field: f}
	for _, st := range l.steps {
		hcl := st.hcl
		if st.config != nil {
			hcl = synth.HCL(s.Resource, l.label, st.config)
		}
		// Each case has a server to itself, so all can use one label, and equal differences read alike.
		hcl = strings.ReplaceAll(hcl, l.label, labelPrefix)
		c.Steps = append(c.Steps, against.Step{Check: strings.Replace(st.check, "drift", "change back", 1), HCL: hcl})
	}
	if table := s.Resource.Table; f == nil && len(table.ImportFormats) > 0 && !table.ExcludeRead {
		c.ImportID = func(attrs mapping.Object) string { return importID(s.Resource, attrs) }
	}
	if f != nil && len(c.Steps) > 1 {
		s.touched[f] = true
	}
	s.cases = append(s.cases, c)
}

// conclude turns the outcomes of the cases into the subject's result.
func (s *comparedSubject) conclude(quick bool) {
	found := s.inSchema
	s.Checks++
	created := false
	var incomplete []string
	for _, c := range s.cases {
		found, created = append(found, c.Differences...), created || c.Created
		s.Checks += c.Checks
		if c.Incomplete != "" {
			incomplete = append(incomplete, c.Incomplete)
		}
	}
	if len(incomplete) > 0 {
		s.note("%d of %d cases were not compared to the end, such as this %s", len(incomplete), len(s.cases), incomplete[0])
	}
	left, unmatched := against.Excuse(s.Resource, s.intended, found)
	if excused := len(distinct(found)) - len(distinct(left)); excused > 0 {
		s.note("intended differences: %d", excused)
	}
	for _, d := range distinct(left) {
		failure := &Failure{Pos: s.Resource.Def.Pos, Check: d.Check, Message: d.Kind + " differs: " + d.Message(), Plan: d.HCL}
		if d.Field != nil {
			failure.Field, failure.Pos = d.Field.Path(), d.Field.Pos
		}
		s.Failures = append(s.Failures, failure)
	}
	for _, u := range unmatched {
		if quick {
			s.note("%s: this quick run meets no such difference%s", u.Pos, strings.TrimSuffix(" in "+u.Field, " in "))
			continue
		}
		message := fmt.Sprintf("the entry matches no %s difference; remove it, or mend it", u.Kind)
		s.Failures = append(s.Failures, &Failure{Pos: u.Pos, Field: u.Field, Check: "intended difference", Message: message})
	}
	if !created && len(s.Failures) == 0 {
		message := "no object could be made under both providers, so nothing is known; fake/values.yaml can give values that they take"
		s.Failures = append(s.Failures, &Failure{Pos: s.Resource.Def.Pos, Check: "create", Message: message})
	}
}

// distinct gives each difference once, with the shortest configuration that shows it. Many cases meet
// the same one, and one that shows with no field to blame is not the fault of a case's field.
func distinct(found []*against.Difference) []*against.Difference {
	found = slices.Clone(found)
	slices.SortStableFunc(found, func(a, b *against.Difference) int { return len(a.HCL) - len(b.HCL) })
	type key struct{ kind, field, subject, detail string }
	seen := map[key]bool{}
	for _, d := range found {
		if d.Field == nil && d.Kind != against.InPlan {
			seen[key{d.Kind, "*", d.Subject, d.Detail}] = true
		}
	}
	return slices.DeleteFunc(found, func(d *against.Difference) bool {
		k := key{kind: d.Kind, subject: d.Subject}
		if d.Field != nil {
			k.field = d.Field.Path()
		}
		if d.Kind == against.InPlan {
			k.detail = d.Detail
		}
		repeated := seen[k] || d.Field != nil && seen[key{d.Kind, "*", d.Subject, d.Detail}]
		seen[k] = true
		return repeated
	})
}
