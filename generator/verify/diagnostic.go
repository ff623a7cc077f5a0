package verify

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// caseNamedIn returns the test case whose label is in a text, such as an address or a file's name, or nil.
// If there is only one test case, it returns that, since an example has labels of its own.
func caseNamedIn(cases []*testCase, text string) *testCase {
	for _, tc := range cases {
		if len(cases) == 1 || strings.Contains(text, tc.label) {
			return tc
		}
	}
	return nil
}

// traceErrors fails the test cases that Terraform's errors belong to. It returns the first error that
// belongs to none.
func (b *batch) traceErrors(cases []*testCase, outcome *terraform.Outcome) error {
	for _, e := range outcome.Errors {
		causes := causesOf(e, cases, outcome.Failed)
		if len(causes) == 0 {
			return fmt.Errorf("%s: %s", filepath.Base(b.binary), e.Message)
		}
		for _, tc := range causes {
			protected := tc.current.check == "destroy" && strings.HasSuffix(e.Message, "apply before destroying")
			if tc.example && protected {
				b.mu.Lock()
				tc.note("an example is not destroyed: it guards its object against that")
				b.mu.Unlock()
				continue
			}
			if !b.stopsExample(tc, e.Message) {
				b.fail(tc, tc.fieldIn(e.Message), e.Message, "")
			}
		}
	}
	return nil
}

// causesOf returns the test cases that an error belongs to. That is the one which it names, if it names
// any. Otherwise they are among those that the apply could not change: the ones whose type is in the
// message, or else all of them. A plan has no failed addresses, so there only the type counts.
func causesOf(e terraform.Error, cases []*testCase, failedAddresses []string) []*testCase {
	if tc := caseNamedIn(cases, e.Address+" "+e.File+" "+e.Message); tc != nil {
		return []*testCase{tc}
	}
	failed := filter(cases, func(tc *testCase) bool {
		return slices.ContainsFunc(failedAddresses, func(address string) bool { return strings.Contains(address, tc.label) })
	})
	candidates := failed
	if len(failedAddresses) == 0 {
		candidates = cases
	}
	ofType := filter(candidates, func(tc *testCase) bool { return strings.Contains(e.Message, tc.Resource.Type) })
	if len(ofType) > 0 {
		return ofType
	}
	return failed
}

var (
	// fieldInError and fieldsInWarning find attribute paths in the provider runtime's messages.
	fieldInError    = regexp.MustCompile(`(?:changing|reading|Invalid value for|has left) ([a-z0-9_.]+)(?:[:,]| as it was)`)
	fieldsInWarning = regexp.MustCompile(`the server does not hold what was planned for (.+?) of `)
	itemIndex       = regexp.MustCompile(`\.\d+\b`)
)

// fieldAt finds the field at a path that may have indexes, as in rule.0.port.
func fieldAt(r *model.Resource, path string) *model.Field {
	return model.At(r.Fields, itemIndex.ReplaceAllString(path, ""))
}

// fieldIn returns the field that an error names, or else the test case's own.
func (tc *testCase) fieldIn(message string) *model.Field {
	if f := fieldRefusedByFake(tc.Resource, message); f != nil {
		return f
	}
	if match := fieldInError.FindStringSubmatch(message); match != nil {
		// A block that is sent whole is named for any change in it, so the test case's field says more.
		if f := fieldAt(tc.Resource, match[1]); f != nil && !synth.Within(tc.field, f) {
			return f
		}
	}
	return tc.field
}

// checkWarnings reports each field that the provider has found to differ on the server after an apply.
// The test case goes on, since its next plan shows what the difference leads to.
func (b *batch) checkWarnings(cases []*testCase, warnings []terraform.Error) {
	for _, w := range warnings {
		match := fieldsInWarning.FindStringSubmatch(w.Message)
		tc := caseNamedIn(cases, w.Address+" "+w.File)
		if match == nil || tc == nil {
			continue
		}
		// An example has objects of other types too.
		if !strings.HasPrefix(w.Address, tc.Resource.Type+".") {
			b.report(tc, nil, w.Address+": "+match[0]+"it", "")
			continue
		}
		for path := range strings.SplitSeq(match[1], ", ") {
			b.report(tc, fieldAt(tc.Resource, path), "after the apply, the server does not hold what was planned", "")
		}
	}
}
