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

// suite is a resource being verified.
type suite struct {
	Result
	examples []example
	advice   map[*model.Field]advice
	// described is what the API's description says of the resource. It is never nil.
	described     *contract.Review
	changedFields map[*model.Field]bool
	// wouldHang is true if the description shows that a run could only wait for its timeout.
	wouldHang bool
}

// suites lists the chosen resources of a session.
func (r *run) suites(s *Root) ([]*suite, error) {
	var list []*suite
	for res := range s.Model(r.downstream).Filter(nil, r.Keep).Resources() {
		if res.IAMOnly && res.IAM == nil {
			continue
		}
		sub := &suite{Result: Result{Downstream: r.downstream.Name, Resource: res}, described: &contract.Review{}, changedFields: map[*model.Field]bool{}}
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

func (s *suite) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// review compares the definition with the API's description, if there is one.
func (s *suite) review(c *contract.Contract) {
	if c == nil || s.Skipped {
		return
	}
	s.described = c.Review(s.Resource)
	if !s.described.Judges() {
		return
	}
	s.Checks++
	for _, p := range s.described.Problems {
		if p.Absent && selfOrParent(p.Field, func(at *model.Field) bool { return s.advice[at].Skip != "" }) {
			continue
		}
		failure := &Failure{Pos: p.Pos, Check: "API description", Message: p.Message, Unconfirmed: p.Absent && c.Found}
		if p.Field != nil {
			failure.Field = p.Field.Path()
		}
		if failure.Unconfirmed {
			failure.Message += " (in " + c.Name() + ", which may be older than the definition, or leave this out)"
		}
		s.Failures, s.wouldHang = append(s.Failures, failure), s.wouldHang || p.Fatal
	}
	if s.wouldHang {
		s.note("no object is made until the definition and the description agree on operations and wrappers")
	}
}

func (s *suite) runnable() bool { return !s.Skipped && !s.wouldHang }

var caseLabel = regexp.MustCompile(labelPrefix + `\d+`)

// result lists the failures by line. One fault often breaks many test cases, and is given once.
func (s *suite) result() *Result {
	slices.SortStableFunc(s.Failures, func(a, b *Failure) int {
		return cmp.Or(min(len(a.Field), 1)-min(len(b.Field), 1), strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line,
			strings.Compare(a.Check, b.Check), len(a.Plan)-len(b.Plan))
	})
	seen := map[[2]string]bool{}
	s.Failures = slices.DeleteFunc(s.Failures, func(f *Failure) bool {
		message := caseLabel.ReplaceAllString(strings.ReplaceAll(f.Message, "projects/"+cloud.Project+"/", "projects//"), "")
		// What fails with no field to blame is not the fault of the field that a test case was about.
		repeated := seen[[2]string{f.Field, message}] || seen[[2]string{"", message}]
		seen[[2]string{f.Field, message}] = true
		return repeated
	})
	s.Fields = len(s.changedFields)
	return &s.Result
}
