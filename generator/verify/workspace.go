package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Most of an object's time goes in waiting, so Terraform may work on many at once.
const parallelism = "-parallelism=40"

// plan saves a plan for the test cases. One error spoils a whole plan, so those that have errors fail, and
// the rest are planned again. It returns the rest, and the action for each address that would change.
func (b *batch) plan(ctx context.Context, cases []*testCase, args ...string) ([]*testCase, map[string]string, error) {
	for len(cases) > 0 {
		if err := b.writeFiles(cases); err != nil {
			return nil, nil, err
		}
		outcome, err := b.tf.Observe(ctx, "plan", append([]string{parallelism, "-out=" + terraform.PlanFile}, args...)...)
		if err != nil {
			return nil, nil, err
		}
		if len(outcome.Errors) == 0 {
			return cases, outcome.Actions, b.checkPlanForLeaks(cases)
		}
		if untraced := b.traceErrors(cases, outcome); untraced != nil {
			if err := b.planEachAlone(ctx, passing(cases), args); err != nil {
				return nil, nil, err
			}
			// If no test case has failed, the next plan would only meet the same error.
			if len(passing(cases)) == len(cases) {
				return nil, nil, untraced
			}
		}
		cases = passing(cases)
	}
	return nil, nil, nil
}

// planEachAlone finds the cause of an error that names no test case, as those of an import do. When
// only one test case is planned, every error is its own.
func (b *batch) planEachAlone(ctx context.Context, cases []*testCase, args []string) error {
	for _, tc := range cases {
		if _, _, err := b.plan(ctx, []*testCase{tc}, args...); err != nil {
			return err
		}
	}
	return nil
}

// apply applies the saved plan.
func (b *batch) apply(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	outcome, err := b.tf.Observe(ctx, "apply", parallelism, terraform.PlanFile)
	if err != nil {
		return err
	}
	// What a base's provider warns of is no fault of today's definitions.
	if b.Base == nil {
		b.checkWarnings(cases, outcome.Warnings)
	}
	err = errors.Join(b.traceErrors(cases, outcome), b.readState(cases))
	b.checkStateForLeaks(cases)
	return err
}

// writeFiles puts the test cases' configurations and states in the workspace, and removes all others.
// Each test case holds its own state between runs, so any of them can be left out of one.
func (b *batch) writeFiles(cases []*testCase) error {
	stale, _ := fs.Glob(os.DirFS(b.tf.Dir), "*.tf") // the pattern is valid
	for _, file := range stale {
		if err := os.Remove(filepath.Join(b.tf.Dir, file)); err != nil {
			return err
		}
	}
	resources := []json.RawMessage{}
	for _, tc := range cases {
		if err := b.tf.Write(tc.label+".tf", tc.current.hcl); err != nil {
			return err
		}
		resources = append(resources, tc.state...)
	}
	state, err := json.Marshal(map[string]any{"version": 4, "serial": 1, "lineage": "verify", "resources": resources})
	if err != nil {
		return err
	}
	return b.tf.Write(terraform.StateFile, string(state))
}

// readState hands each test case its entries in the state file.
func (b *batch) readState(cases []*testCase) error {
	data, err := os.ReadFile(filepath.Join(b.tf.Dir, terraform.StateFile))
	var state struct{ Resources []json.RawMessage }
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading the state in %s: %w", b.tf.Dir, err)
	}
	for _, tc := range cases {
		tc.state = nil
	}
	for _, entry := range state.Resources {
		var resource struct{ Name string }
		_ = json.Unmarshal(entry, &resource) // the whole has been read
		if tc := caseNamedIn(cases, resource.Name); tc != nil {
			tc.state = append(tc.state, entry)
		}
	}
	return nil
}

// attributes returns the test case's object as its state has it, or nil.
func (tc *testCase) attributes() mapping.Object {
	if len(tc.state) == 0 {
		return nil
	}
	var entry struct {
		Instances []struct{ Attributes mapping.Object }
	}
	decoder := json.NewDecoder(strings.NewReader(string(tc.state[0])))
	decoder.UseNumber()
	if err := decoder.Decode(&entry); err != nil || len(entry.Instances) == 0 {
		return nil
	}
	return entry.Instances[0].Attributes
}
