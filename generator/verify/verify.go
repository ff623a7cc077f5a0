// Package verify proves a provider's plans stable: it builds the provider, serves a fake API, and
// drives real Terraform or OpenTofu through each resource's life.
//
// A test case is one object and the steps that it goes through. Terraform runs are the cost, so a batch
// moves many test cases together, and traces each error and planned change back to its test case.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// Root is a loaded root, with the options that loaded it.
type Root struct {
	*generator.Session
	Options generator.Options
}

// Options say how to verify.
type Options struct {
	// Base, if set, is an older root. The run then rehearses the upgrade from it.
	Base *Root
	// Against, if set, is another provider. The run then compares ours with it.
	Against *Other
	// Quick changes all of a resource's fields together, in one object.
	Quick bool
	// Keep may narrow the resources further than the session does.
	Keep func(*model.Resource) bool
	// Work is a folder for the providers and workspaces, which is kept. By default they are removed.
	Work string
	// Progress is told of each stage. Calls do not overlap.
	Progress func(line string)
}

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

// run verifies one downstream.
type run struct {
	Options
	session    *Root
	downstream *api.Downstream
	binary     string
	dir        string
	blueprint  *cloud.Blueprint
	// providers has the folders of the provider's binaries, and oldProviders those of the base's.
	providers, oldProviders map[string]string

	mu sync.Mutex // guards the results and Progress
}

// Downstreams returns the provider downstreams to work on: those named, or else the one with the
// minimalConfig stable version for each provider.
func Downstreams(s *Root) ([]*api.Downstream, error) {
	named := len(s.Options.Downstreams) > 0
	var chosen []*api.Downstream
	for _, d := range s.Downstreams {
		rival := slices.IndexFunc(chosen, func(other *api.Downstream) bool { return other.Provider == d.Provider })
		switch {
		case d.Target != "provider" && named:
			return nil, fmt.Errorf("%s is not a provider", d.Name)
		case d.Target != "provider" || len(s.Model(d).Products) == 0:
		case named || rival < 0:
			chosen = append(chosen, d)
		case api.Rank(d.Version) > api.Rank(chosen[rival].Version):
			chosen[rival] = d
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("no provider downstream has the chosen products")
	}
	return chosen, nil
}

// Run verifies the resources that a session chooses. The error is for a run that could not be made.
func Run(ctx context.Context, s *Root, opts Options) ([]*Result, error) {
	downstreams, err := Downstreams(s)
	if err != nil {
		return nil, err
	}
	var binary string
	if opts.Against != nil {
		downstreams = opts.Against.downstreamsLike(s, downstreams)
	} else if binary, err = terraform.Find(); err != nil {
		return nil, err
	}
	work := opts.Work
	if work == "" {
		if work, err = os.MkdirTemp("", "tfloom-verify"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(work) }()
	}
	// Terraform runs in other folders.
	if work, err = filepath.Abs(work); err != nil {
		return nil, err
	}
	if binary, err = filepath.Abs(binary); err != nil {
		return nil, err
	}
	var all []*Result
	for _, d := range downstreams {
		r := &run{Options: opts, session: s, downstream: d, binary: binary, dir: filepath.Join(work, d.Name)}
		results, err := r.verify(ctx)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		all = append(all, results...)
	}
	return all, nil
}

func (r *run) progress(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Progress != nil {
		r.Progress(r.downstream.Name + ": " + fmt.Sprintf(format, args...))
	}
}

func (r *run) verify(ctx context.Context) ([]*Result, error) {
	suites, err := r.suites(r.session)
	if err != nil {
		return nil, err
	}
	needed := r.needed(r.session, suites)
	r.blueprint = &cloud.Blueprint{}
	if err := r.blueprint.Add(ctx, needed.session.Project, r.downstream, needed.model); err != nil {
		return nil, err
	}
	for _, s := range suites {
		s.Judge = r.blueprint.Judge(s.Resource)
	}
	var cases []*testCase
	switch {
	case r.Against != nil:
		err = r.compare(ctx, suites, needed)
	case r.Base != nil:
		suites, cases, err = r.upgradeCases(ctx, suites)
	default:
		for _, s := range suites {
			s.review(r.blueprint.Contract(s.Resource))
			secrets, err := r.writeOnlyCases(ctx, s)
			if err != nil {
				return nil, err
			}
			cases = slices.Concat(cases, s.testCases(r.Quick, needed.types), secrets)
		}
	}
	if err == nil && len(cases) > 0 {
		if r.providers, err = r.build(ctx, needed, "provider", r.render); err == nil {
			err = r.drive(ctx, cases, len(needed.types))
		}
	}
	results := make([]*Result, len(suites))
	for i, s := range suites {
		results[i] = s.result()
	}
	return results, err
}

// drive runs the test cases in batches, as many at once as there are processors.
func (r *run) drive(ctx context.Context, cases []*testCase, types int) error {
	// Terraform writes its whole state after each object, so a large batch is slow. A large provider
	// is slow to start, which pays for a larger one.
	const usualSize = 40
	batches := pack(cases, usualSize+types/8)
	r.progress("running %s on %d objects", filepath.Base(r.binary), len(cases))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, cases := range batches {
		workers.Go(func() error {
			b := &batch{run: r, cases: cases, name: fmt.Sprintf("batch %d of %d", i+1, len(batches))}
			return b.drive(ctx, filepath.Join(r.dir, fmt.Sprint("batch-", i+1)))
		})
	}
	return workers.Wait()
}

// pack shares test cases among batches. An example has one to itself, since its labels and names are not
// ours to choose, and two test cases for the same address never meet.
func pack(cases []*testCase, size int) (batches [][]*testCase) {
	for _, tc := range cases {
		i := slices.IndexFunc(batches, func(batch []*testCase) bool {
			return len(batch) < size && !slices.ContainsFunc(batch, func(other *testCase) bool {
				return tc.example || other.example || tc.identity != "" && tc.identity == other.identity
			})
		})
		if i < 0 {
			i, batches = len(batches), append(batches, nil)
		}
		batches[i] = append(batches[i], tc)
	}
	return batches
}
