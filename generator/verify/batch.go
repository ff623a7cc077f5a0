package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// batch moves test cases through their steps together, in one workspace and against one server.
type batch struct {
	*run
	name  string
	cases []*testCase
	// server is nil on the real API.
	server *cloud.Cloud
	tf     *terraform.Workspace
}

// runBatches runs the test cases in batches, as many at once as there are processors.
func (r *run) runBatches(ctx context.Context, cases []*testCase, typeCount int) error {
	// Terraform writes its whole state after each object, so a large batch is slow. But a provider with
	// many types is slow to start, which makes a larger batch worth it.
	const usualSize = 40
	batches := pack(cases, usualSize+typeCount/8)
	r.progress("running %s on %d objects", filepath.Base(r.binary), len(cases))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, cases := range batches {
		workers.Go(func() error {
			b := &batch{run: r, cases: cases, name: fmt.Sprintf("batch %d of %d", i+1, len(batches))}
			return b.runIn(ctx, filepath.Join(r.workspaces(), fmt.Sprint("batch-", i+1)))
		})
	}
	return workers.Wait()
}

// pack puts each test case in the first batch that has room, and nothing that clashes with it.
func pack(cases []*testCase, size int) (batches [][]*testCase) {
	for _, tc := range cases {
		i := slices.IndexFunc(batches, func(batch []*testCase) bool {
			return len(batch) < size && !slices.ContainsFunc(batch, tc.clashesWith)
		})
		if i < 0 {
			batches = append(batches, []*testCase{tc})
		} else {
			batches[i] = append(batches[i], tc)
		}
	}
	return batches
}

// clashesWith reports whether two test cases cannot share a batch. An example shares with none, since
// its labels and names are not ours to choose.
func (tc *testCase) clashesWith(other *testCase) bool {
	sameObject := tc.identity != "" && tc.identity == other.identity
	return sameObject || tc.example || other.example
}

// runIn runs the batch with a folder as its workspace.
func (b *batch) runIn(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if b.real != nil {
		b.useWorkspace(dir, b.real.gateway.Env())
		return b.runSteps(ctx)
	}
	if err := b.startFake(dir); err != nil {
		return err
	}
	defer func() { b.server.Close() }() // an upgrade puts a second server in place of the first
	if b.Base != nil {
		return b.upgrade(ctx)
	}
	return b.runSteps(ctx)
}

func (b *batch) useWorkspace(dir string, env []string) {
	b.tf = &terraform.Workspace{Binary: b.binary, Dir: dir, Providers: b.providers, Namespace: b.downstream.Namespace, Env: env}
}

// runSteps takes the test cases through all their steps, and destroys their objects.
func (b *batch) runSteps(ctx context.Context) error {
	for index := 0; ; index++ {
		cases := filter(passing(b.cases), func(tc *testCase) bool { return index < len(tc.steps) })
		if len(cases) == 0 {
			break
		}
		if err := b.runStep(ctx, cases, index); err != nil {
			return err
		}
	}
	return b.destroy(ctx, filter(passing(b.cases), func(tc *testCase) bool { return tc.destroys }))
}

// runStep applies the step at an index of each test case, and makes the checks that follow it.
func (b *batch) runStep(ctx context.Context, cases []*testCase, index int) error {
	if err := b.applyStep(ctx, cases, index); err != nil {
		return err
	}
	// A drift step returns to a configuration whose plan was empty once. The next step's plan checks it
	// well enough, if there is a next step.
	needsPlan := func(tc *testCase) bool { return !tc.current.drifts || tc.current == tc.last() }
	if err := b.wantEmptyPlan(ctx, filter(passing(cases), needsPlan), "empty plan", "the next plan is not empty"); err != nil {
		return err
	}
	if index > 0 {
		return nil
	}
	return b.importAll(ctx, filter(passing(cases), func(tc *testCase) bool { return tc.imports }))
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

// passing returns the test cases that have not failed.
func passing(cases []*testCase) []*testCase {
	return filter(cases, func(tc *testCase) bool { return !tc.failed })
}

// filter returns a new list of the items to keep.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
