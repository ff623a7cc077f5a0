package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/model"
)

// subject is a resource being verified.
type subject struct {
	Result
	examples []example
	advice   map[*model.Field]advice
	// described is what the API's description says of the resource. It is never nil.
	described *contract.Review
	touched   map[*model.Field]bool
	// doomed is true if the description shows that a run could only wait for its timeout.
	doomed bool
}

// subjects lists the chosen resources of a session.
func (r *run) subjects(s *Root) ([]*subject, error) {
	var list []*subject
	for res := range s.Model(r.downstream).Filter(nil, r.Keep).Resources() {
		if res.IAMOnly && res.IAM == nil {
			continue
		}
		sub := &subject{Result: Result{Downstream: r.downstream.Name, Resource: res}, described: &contract.Review{}, touched: map[*model.Field]bool{}}
		list = append(list, sub)
		if missing := res.Missing(); len(missing) > 0 {
			sub.Skipped = true
			sub.note("it needs the hook %q, which is not built in and not in overrides/", missing[0].Ref)
			continue
		}
		var err error
		if sub.advice, err = loadAdvice(r.session.Project, res, s == r.Base); err != nil {
			return nil, err
		}
		if sub.examples, err = examplesOf(s.Project, res, r.downstream.Version); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (s *subject) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// review compares the definition with the API's description, if there is one.
func (s *subject) review(c *contract.Contract) {
	if c == nil || s.Skipped {
		return
	}
	s.described = c.Review(s.Resource)
	if !s.described.Judges() {
		return
	}
	s.Checks++
	for _, p := range s.described.Problems {
		if p.Absent && outwards(p.Field, func(at *model.Field) bool { return s.advice[at].Skip != "" }) {
			continue
		}
		failure := &Failure{Pos: p.Pos, Check: "API description", Message: p.Message, Unconfirmed: p.Absent && c.Found}
		if p.Field != nil {
			failure.Field = p.Field.Path()
		}
		if failure.Unconfirmed {
			failure.Message += " (in " + c.Name() + ", which may be older than the definition, or leave this out)"
		}
		s.Failures, s.doomed = append(s.Failures, failure), s.doomed || p.Fatal
	}
	if s.doomed {
		s.note("no object is made until the definition and the description agree on operations and wrappers")
	}
}

func (s *subject) runnable() bool { return !s.Skipped && !s.doomed }

var laneLabel = regexp.MustCompile(labelPrefix + `\d+`)

// result lists the failures by line. One fault often breaks many lanes, and is given once.
func (s *subject) result() *Result {
	slices.SortStableFunc(s.Failures, func(a, b *Failure) int {
		return cmp.Or(min(len(a.Field), 1)-min(len(b.Field), 1), strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line,
			strings.Compare(a.Check, b.Check), len(a.Plan)-len(b.Plan))
	})
	seen := map[[2]string]bool{}
	s.Failures = slices.DeleteFunc(s.Failures, func(f *Failure) bool {
		message := laneLabel.ReplaceAllString(strings.ReplaceAll(f.Message, "projects/"+cloud.Project+"/", "projects//"), "")
		// What fails with no field to blame is not the fault of the field that a lane was about.
		repeated := seen[[2]string{f.Field, message}] || seen[[2]string{"", message}]
		seen[[2]string{f.Field, message}] = true
		return repeated
	})
	s.Fields = len(s.touched)
	return &s.Result
}
