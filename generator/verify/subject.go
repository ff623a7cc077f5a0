package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/cloud"
	"github.com/tfloom/tfloom/generator/verify/contract"
)

// subject is a resource being verified.
type subject struct {
	Result
	examples []example
	advice   map[*model.Field]advice
	// described is what the API's description says of the resource. It is never nil.
	described *contract.Review
	touched   map[*model.Field]bool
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
	if c == nil || s.Skipped || s.Resource.IAMOnly {
		return
	}
	s.described = c.Review(s.Resource)
	s.Checks++
	for _, p := range s.described.Problems {
		failure := &Failure{Pos: p.Pos, Check: "API description", Message: p.Message}
		if p.Field != nil {
			failure.Field = p.Field.Path()
		}
		s.Failures = append(s.Failures, failure)
	}
}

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
