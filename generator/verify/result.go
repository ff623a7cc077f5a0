package verify

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
)

// Result is the outcome for one resource of one downstream.
type Result struct {
	Downstream string
	Resource   *model.Resource
	// Judge is what the resource was checked against.
	Judge cloud.Judge
	// Checks counts the steps that were run, and Fields the fields that were changed or removed.
	Checks, Fields int
	Failures       []*Failure
	// Notes say what was left out, and why.
	Notes []string
	// Skipped is true if nothing was run.
	Skipped bool
}

// Failure is one thing that went wrong.
type Failure struct {
	// Field is the attribute's dotted path. It is empty if the fault cannot be traced to one.
	Field string
	Pos   api.Pos
	// Check names the step, such as create, change, drift or import.
	Check   string
	Message string
	// Plan is Terraform's plan for the object, or else the configuration that failed.
	Plan string
	// Unconfirmed is true if a description that may be older than the definition only lacks something.
	Unconfirmed bool
}

// Unconfirmed reports whether the resource's only failures are things that an older description may lack.
func (r *Result) Unconfirmed() bool {
	return len(r.Failures) > 0 && !slices.ContainsFunc(r.Failures, func(f *Failure) bool { return !f.Unconfirmed })
}

// result finishes the suite's result.
func (s *suite) result() *Result {
	slices.SortStableFunc(s.Failures, compareFailures)
	s.Failures = withoutRepeats(s.Failures)
	s.Fields = len(s.changedFields)
	return &s.Result
}

// compareFailures puts those with no field first, and then goes by line. Of two that are alike, the
// one with the shorter plan comes first, and is the one that is kept.
func compareFailures(a, b *Failure) int {
	switch {
	case a.Field == "" && b.Field != "":
		return -1
	case a.Field != "" && b.Field == "":
		return 1
	}
	return cmp.Or(
		cmp.Compare(a.Pos.File, b.Pos.File),
		cmp.Compare(a.Pos.Line, b.Pos.Line),
		cmp.Compare(a.Check, b.Check),
		cmp.Compare(len(a.Plan), len(b.Plan)),
	)
}

// caseLabel matches the labels of a live run, and of any other.
var caseLabel = regexp.MustCompile(`tf[a-z0-9]{6}\d{4}|` + labelPrefix + `\d+`)

// withoutRepeats gives each fault once, since one fault often breaks many test cases.
func withoutRepeats(failures []*Failure) []*Failure {
	type fault struct{ field, message string }
	seen := map[fault]bool{}
	return slices.DeleteFunc(failures, func(f *Failure) bool {
		message := caseLabel.ReplaceAllString(withoutFakeProject(f.Message), "")
		// A failure that also happens with no field involved is not caused by this one.
		repeated := seen[fault{f.Field, message}] || seen[fault{"", message}]
		seen[fault{f.Field, message}] = true
		return repeated
	})
}
