package verify

import (
	"fmt"

	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// suite is one resource that is being verified: what its test cases are made from, and their result.
type suite struct {
	Result
	examples []example
	advice   map[*model.Field]advice.Entry
	// described is what the API's description says of the resource. It is never nil.
	described *contract.Review
	// changedFields has each field that some step changes or removes.
	changedFields map[*model.Field]bool
	// wouldHang is true if the description shows that a create could only wait for its timeout.
	wouldHang bool
	quirks    generic.Behaviour
	// live is nil unless the suite runs on the real API.
	live *liveSuite
}

func newSuite(r *model.Resource) *suite {
	return &suite{Result: Result{Resource: r}, described: &contract.Review{}, changedFields: map[*model.Field]bool{}}
}

// suites has a suite for each chosen resource of a root, which is the run's own or its base.
func (r *run) suites(root *Root) ([]*suite, error) {
	var suites []*suite
	for res := range root.Model(r.downstream).Filter(nil, r.Keep).Resources() {
		if res.IAMOnly && res.IAM == nil {
			continue
		}
		s := newSuite(res)
		s.Downstream = r.downstream.Name
		suites = append(suites, s)
		if missing := res.Missing(); len(missing) > 0 {
			s.Skipped = true
			s.note("it needs the hook %q, which is not built in and not in overrides/", missing[0].Ref)
			continue
		}
		var err error
		// The base's resources take today's advice, since both providers meet today's server.
		if s.advice, err = advice.Load(r.session.Project, res, root == r.Base); err != nil {
			return nil, err
		}
		if s.examples, err = examplesOf(root.Project, res, r.downstream.Version); err != nil {
			return nil, err
		}
	}
	return suites, nil
}

// guide makes the suite's configurations.
func (s *suite) guide() advice.Guide {
	return advice.Guide{Resource: s.Resource, Entries: s.advice, Described: s.described}
}

func (s *suite) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *suite) runnable() bool { return !s.Skipped && !s.wouldHang }

// skips reports whether advice says not to try the field, or a block around it.
func (s *suite) skips(f *model.Field) bool {
	return selfOrParent(f, func(at *model.Field) bool { return s.advice[at].Skip != "" })
}

// canVary reports whether test cases may give the field values of their own choice.
func (s *suite) canVary(f *model.Field) bool {
	special := selfOrParent(f, func(at *model.Field) bool { return !synth.Ordinary(s.Resource, at) })
	return !special && !s.skips(f) && !synth.Addresses(s.Resource, f)
}

// updatable reports whether a test case may change the field, and expect an update in place.
func (s *suite) updatable(f *model.Field) bool {
	// Every test case sets this field, as its updates may have to stop the object.
	pause := s.Resource.Table.Pause
	allowsPause := pause != nil && pause.AllowedBy == f.Path()
	return s.canVary(f) && !f.Replaces() && !allowsPause
}
