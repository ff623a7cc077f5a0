package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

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
	// Confirm, if set, makes the run use the real API. It is asked about each endpoint before the first write.
	Confirm func(endpoint string) error
	// Quick changes all of a resource's fields together, in one object.
	Quick bool
	// Keep may narrow the resources further than the session does.
	Keep func(*model.Resource) bool
	// Work is a folder for the providers and workspaces, which is kept. By default they are removed.
	Work string
	// Progress is told of each stage. Calls do not overlap.
	Progress func(line string)
}

// run verifies one downstream.
type run struct {
	Options
	session    *Root
	downstream *api.Downstream
	// binary is Terraform or OpenTofu.
	binary string
	// dir holds the providers and the batches' workspaces.
	dir string
	// blueprint has the API descriptions, and is what each fake starts from.
	blueprint *cloud.Blueprint
	// providers has the folders of the provider's binaries, and oldProviders those of the base's.
	providers, oldProviders map[string]string
	// real is nil unless the run uses the real API.
	real *realAPI

	mu sync.Mutex // guards the results and Progress
}

// Downstreams returns the provider downstreams to work on: those named, or else the one with the
// least stable version for each provider.
func Downstreams(s *Root) ([]*api.Downstream, error) {
	named := len(s.Options.Downstreams) > 0
	var chosen []*api.Downstream
	for _, d := range s.Downstreams {
		if named && d.Target != "provider" {
			return nil, fmt.Errorf("%s is not a provider", d.Name)
		}
		if d.Target != "provider" || len(s.Model(d).Products) == 0 {
			continue
		}
		earlier := slices.IndexFunc(chosen, func(other *api.Downstream) bool { return other.Provider == d.Provider })
		if named || earlier < 0 {
			chosen = append(chosen, d)
		} else if api.Rank(d.Version) > api.Rank(chosen[earlier].Version) {
			chosen[earlier] = d
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("no provider downstream has the chosen products")
	}
	return chosen, nil
}

// Run verifies the resources that a session chooses. The error is for a run that could not be made,
// or that has left objects on a real API. There may be results beside it.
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
		if opts.Confirm != nil {
			if r.real, err = r.openRealAPI(ctx); err != nil {
				return all, err
			}
		}
		results, err := r.verify(ctx)
		if err != nil {
			err = cmp.Or(ctx.Err(), err)
		}
		all = append(all, results...)
		if err = errors.Join(err, r.closeRealAPI(ctx)); err != nil {
			return all, err
		}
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
	if err := r.prepareFake(ctx, needed, suites); err != nil {
		return nil, err
	}
	var cases []*testCase
	switch {
	case r.Against != nil:
		err = r.compare(ctx, suites, needed) // this runs its own cases
	case r.Base != nil:
		suites, cases, err = r.upgradeCases(ctx, suites)
	case r.real != nil:
		cases, err = r.liveCases(ctx, suites, needed)
	default:
		cases, err = r.allCases(ctx, suites, needed)
	}
	if err != nil {
		return nil, err
	}
	if len(cases) > 0 {
		if r.providers, err = r.build(ctx, needed, "provider", r.render); err != nil {
			return nil, err
		}
		if err := r.runBatches(ctx, cases, len(needed.types)); err != nil {
			return nil, err
		}
	}
	results := make([]*Result, len(suites))
	for i, s := range suites {
		results[i] = s.result()
	}
	return results, nil
}

// allCases checks each definition against its API's description, and lists the test cases of a plain run.
func (r *run) allCases(ctx context.Context, suites []*suite, needed selection) ([]*testCase, error) {
	var cases []*testCase
	for _, s := range suites {
		s.checkDescription(r.blueprint.Contract(s.Resource))
		own, err := r.casesOf(ctx, s, needed)
		if err != nil {
			return nil, err
		}
		cases = append(cases, own...)
	}
	return cases, nil
}

func (r *run) casesOf(ctx context.Context, s *suite, needed selection) ([]*testCase, error) {
	s.quirks = r.blueprint.Quirks(s.Resource)
	writeOnly, err := r.writeOnlyCases(ctx, s)
	if err != nil {
		return nil, err
	}
	return slices.Concat(s.testCases(r.Quick, needed.types), writeOnly, s.quirkCases(r.blueprint)), nil
}
