package verify

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/against"
	"github.com/tfloom/tfloom/generator/verify/terraform"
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

// comparedSuite is a resource that is being compared.
type comparedSuite struct {
	*suite
	intended []*against.Intended
	inSchema []*against.Difference
	cases    []*against.Case
}

// compare runs the suites under our provider and the other.
func (r *run) compare(ctx context.Context, suites []*suite, needed selection) error {
	var compared []*comparedSuite
	for _, s := range suites {
		if s.Skipped {
			continue
		}
		intended, diags := against.ReadIntended(r.session.Project, s.Resource.Product.Def)
		if err := diags.Err(); err != nil {
			return err
		}
		entries := intended[s.Resource.Name]
		if err := against.CheckIntended(s.Resource, entries).Err(); err != nil && s.Resource.Product.IsNewest() {
			return err
		}
		compared = append(compared, &comparedSuite{suite: s, intended: entries})
	}
	if len(compared) == 0 {
		return nil
	}
	folders, err := r.build(ctx, needed, "provider", r.render)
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
		s.Skipped = !c.Has(s.Resource)
		if s.Skipped {
			s.note("the other provider does not have it")
			continue
		}
		if contract := r.blueprint.Contract(s.Resource); contract != nil && !s.Resource.IAMOnly {
			s.described = contract.Review(s.Resource)
		}
		s.Judge.Other = filepath.Base(c.Theirs)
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

// conclude turns the outcomes of the cases into the suite's result.
func (s *comparedSuite) conclude(quick bool) {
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
