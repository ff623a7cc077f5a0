package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// batch moves test cases through their steps together, in one workspace and against a fake of their own.
// The test cases hold their states: each run's files are written afresh for those that take part.
type batch struct {
	*run
	name   string
	cases  []*testCase
	server *cloud.Cloud
	tf     *terraform.Workspace
}

// Most of an object's time goes in waiting.
const parallelism = "-parallelism=40"

// serve starts an empty fake, and points a workspace at it.
func (b *batch) startFake(dir string) error {
	started, err := b.blueprint.Start(0)
	if err != nil {
		return err
	}
	b.server = started
	// A request for any other host goes to the fake, which refuses it.
	env := append(b.server.Env(), "HTTPS_PROXY="+b.server.Address, "HTTP_PROXY="+b.server.Address)
	b.tf = &terraform.Workspace{Binary: b.binary, Dir: dir, Providers: b.providers, Namespace: b.downstream.Namespace, Env: env}
	return nil
}

func (b *batch) drive(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := b.startFake(dir); err != nil {
		return err
	}
	defer func() { b.server.Close() }()
	if b.Base != nil {
		return b.upgrade(ctx)
	}
	for round := 0; ; round++ {
		cases := b.living(func(tc *testCase) bool { return round < len(tc.steps) })
		if len(cases) == 0 {
			return b.destroy(ctx, b.living(func(tc *testCase) bool { return tc.destroys }))
		}
		if err := b.applyStep(ctx, cases, round); err != nil {
			return err
		}
		// Going back to a configuration that has settled once is checked by the step after it.
		unproved := slices.DeleteFunc(passing(cases), func(tc *testCase) bool { return tc.current.drifts && tc.current != tc.last() })
		if err := b.wantEmptyPlan(ctx, unproved, "empty plan", "the next plan is not empty"); err != nil {
			return err
		}
		if round == 0 {
			if err := b.importAll(ctx, b.living(func(tc *testCase) bool { return tc.imports })); err != nil {
				return err
			}
		}
	}
}

func (b *batch) living(keep func(*testCase) bool) []*testCase {
	return slices.DeleteFunc(passing(b.cases), func(tc *testCase) bool { return !keep(tc) })
}

func passing(cases []*testCase) []*testCase {
	return slices.DeleteFunc(slices.Clone(cases), func(tc *testCase) bool { return tc.failed })
}

// announce shows a stage, and counts it as a check of each test case.
func (b *batch) announce(cases []*testCase, stage string) {
	b.progress("%s: %s (%d)", b.name, stage, len(cases))
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, tc := range cases {
		tc.Checks++
	}
}

// write puts the test cases' configurations and states in the workspace, and nothing else.
func (b *batch) write(cases []*testCase) error {
	stale, _ := fs.Glob(os.DirFS(b.tf.Dir), labelPrefix+"*.tf") // the pattern is valid
	var err error
	for _, file := range stale {
		err = errors.Join(err, os.Remove(filepath.Join(b.tf.Dir, file)))
	}
	resources := []json.RawMessage{}
	for _, tc := range cases {
		resources, err = append(resources, tc.state...), errors.Join(err, b.tf.Write(tc.label+".tf", tc.current.hcl))
	}
	state, _ := json.Marshal(map[string]any{"version": 4, "serial": 1, "lineage": "verify", "resources": resources}) // it came from JSON
	return errors.Join(err, b.tf.Write(terraform.StateFile, string(state)))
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
		if tc := owner(cases, resource.Name); tc != nil {
			tc.state = append(tc.state, entry)
		}
	}
	return nil
}

// owner returns the test case that an address, a label or a file's name belongs to, or nil.
func owner(cases []*testCase, name string) *testCase {
	for _, tc := range cases {
		if len(cases) == 1 || strings.Contains(name, tc.label) {
			return tc
		}
	}
	return nil
}

// plan saves a plan for the test cases. One error spoils a whole plan, so test cases that have errors fail, and
// the rest are planned again. It returns those, and what is planned for each of their addresses.
func (b *batch) plan(ctx context.Context, cases []*testCase, args ...string) ([]*testCase, map[string]string, error) {
	for ; len(cases) > 0; cases = passing(cases) {
		if err := b.write(cases); err != nil {
			return nil, nil, err
		}
		outcome, err := b.tf.Observe(ctx, "plan", append([]string{parallelism, "-out=" + terraform.PlanFile}, args...)...)
		if err != nil {
			return nil, nil, err
		}
		if len(outcome.Errors) == 0 {
			return cases, outcome.Actions, b.checkPlan(cases)
		}
		if unowned := b.blame(cases, outcome); unowned != nil {
			if err := b.planApart(ctx, passing(cases), args); err != nil {
				return nil, nil, err
			}
			if len(passing(cases)) == len(cases) {
				return nil, nil, unowned
			}
		}
	}
	return nil, nil, nil
}

// planApart traces an error that names no test case, as those of an import do: a test case that is planned
// alone owns every error.
func (b *batch) planApart(ctx context.Context, cases []*testCase, args []string) error {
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
	err = errors.Join(b.blame(cases, outcome), b.readState(cases))
	b.checkState(cases)
	return err
}

// blame fails the test cases that errors belong to. One with no address belongs to those that failed and
// whose type it names, or else to all that failed. One that belongs to none is returned.
func (b *batch) blame(cases []*testCase, outcome *terraform.Outcome) error {
	failed := func(tc *testCase) bool {
		return slices.ContainsFunc(outcome.Failed, func(address string) bool { return strings.Contains(address, tc.label) })
	}
	for _, e := range outcome.Errors {
		culprits := []*testCase{owner(cases, e.Address+" "+e.File+" "+e.Message)}
		if culprits[0] == nil {
			culprits = slices.DeleteFunc(slices.Clone(cases), func(tc *testCase) bool {
				return !strings.Contains(e.Message, tc.Resource.Type) || len(outcome.Failed) > 0 && !failed(tc)
			})
		}
		if len(culprits) == 0 {
			culprits = slices.DeleteFunc(slices.Clone(cases), func(tc *testCase) bool { return !failed(tc) })
		}
		if len(culprits) == 0 {
			return fmt.Errorf("%s: %s", filepath.Base(b.binary), e.Message)
		}
		for _, tc := range culprits {
			if tc.example && tc.current.check == "destroy" && strings.HasSuffix(e.Message, "apply before destroying") {
				b.mu.Lock()
				tc.note("an example is not destroyed: it guards its object against that")
				b.mu.Unlock()
				continue
			}
			b.fail(tc, tc.fieldIn(e.Message), e.Message, "")
		}
	}
	return nil
}
