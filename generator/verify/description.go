package verify

import (
	"github.com/tfloom/tfloom/generator/fake/contract"
)

// checkDescription compares the definition with the API's description, which may be nil.
func (s *suite) checkDescription(description *contract.Contract) {
	if description == nil || s.Skipped {
		return
	}
	s.described = description.Review(s.Resource)
	if !s.described.Judges() {
		return
	}
	s.Checks++
	for _, problem := range s.described.Problems {
		if problem.Absent && s.skips(problem.Field) {
			continue
		}
		failure := &Failure{Pos: problem.Pos, Check: "API description", Message: problem.Message}
		if problem.Field != nil {
			failure.Field = problem.Field.Path()
		}
		// A description that tfloom has found, and the product does not name, may simply be out of date.
		if problem.Absent && description.Found {
			failure.Unconfirmed = true
			failure.Message += " (in " + description.Name() + ", which may be older than the definition, or leave this out)"
		}
		s.Failures = append(s.Failures, failure)
		if problem.Fatal {
			s.wouldHang = true
		}
	}
	if s.wouldHang {
		s.note("no object is made until the definition and the description agree on operations and wrappers")
	}
}
