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

// batch moves lanes through their steps together, in one workspace and against a fake of their own.
// The lanes hold their states: each run's files are written afresh for those that take part.
type batch struct {
	*run
	name  string
	lanes []*lane
	cloud *cloud.Cloud
	tf    *terraform.Workspace
}

// Most of an object's time goes in waiting.
const parallelism = "-parallelism=40"

// serve starts an empty fake, and points a workspace at it.
func (b *batch) serve(dir string) error {
	started, err := b.blueprint.Start(0)
	if err != nil {
		return err
	}
	b.cloud = started
	// A request for any other host goes to the fake, which refuses it.
	env := append(b.cloud.Env(), "HTTPS_PROXY="+b.cloud.Address, "HTTP_PROXY="+b.cloud.Address)
	b.tf = &terraform.Workspace{Binary: b.binary, Dir: dir, Providers: b.providers, Namespace: b.downstream.Namespace, Env: env}
	return nil
}

func (b *batch) drive(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := b.serve(dir); err != nil {
		return err
	}
	defer func() { b.cloud.Close() }()
	if b.Base != nil {
		return b.upgrade(ctx)
	}
	for round := 0; ; round++ {
		lanes := b.living(func(l *lane) bool { return round < len(l.steps) })
		if len(lanes) == 0 {
			return b.destroy(ctx, b.living(func(l *lane) bool { return l.destroys }))
		}
		if err := b.take(ctx, lanes, round); err != nil {
			return err
		}
		// Going back to a configuration that has settled once is checked by the step after it.
		unproved := slices.DeleteFunc(alive(lanes), func(l *lane) bool { return l.at.drifts && l.at != l.last() })
		if err := b.wantEmpty(ctx, unproved, "empty plan", "the next plan is not empty"); err != nil {
			return err
		}
		if round == 0 {
			if err := b.importAll(ctx, b.living(func(l *lane) bool { return l.imports })); err != nil {
				return err
			}
		}
	}
}

func (b *batch) living(keep func(*lane) bool) []*lane {
	return slices.DeleteFunc(alive(b.lanes), func(l *lane) bool { return !keep(l) })
}

func alive(lanes []*lane) []*lane {
	return slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.failed })
}

// announce shows a stage, and counts it as a check of each lane.
func (b *batch) announce(lanes []*lane, stage string) {
	b.progress("%s: %s (%d)", b.name, stage, len(lanes))
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, l := range lanes {
		l.Checks++
	}
}

// write puts the lanes' configurations and states in the workspace, and nothing else.
func (b *batch) write(lanes []*lane) error {
	stale, _ := fs.Glob(os.DirFS(b.tf.Dir), labelPrefix+"*.tf") // the pattern is valid
	var err error
	for _, file := range stale {
		err = errors.Join(err, os.Remove(filepath.Join(b.tf.Dir, file)))
	}
	resources := []json.RawMessage{}
	for _, l := range lanes {
		resources, err = append(resources, l.state...), errors.Join(err, b.tf.Write(l.label+".tf", l.at.hcl))
	}
	state, _ := json.Marshal(map[string]any{"version": 4, "serial": 1, "lineage": "verify", "resources": resources}) // it came from JSON
	return errors.Join(err, b.tf.Write(terraform.StateFile, string(state)))
}

// readState hands each lane its entries in the state file.
func (b *batch) readState(lanes []*lane) error {
	data, err := os.ReadFile(filepath.Join(b.tf.Dir, terraform.StateFile))
	var state struct{ Resources []json.RawMessage }
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading the state in %s: %w", b.tf.Dir, err)
	}
	for _, l := range lanes {
		l.state = nil
	}
	for _, entry := range state.Resources {
		var resource struct{ Name string }
		_ = json.Unmarshal(entry, &resource) // the whole has been read
		if l := owner(lanes, resource.Name); l != nil {
			l.state = append(l.state, entry)
		}
	}
	return nil
}

// owner returns the lane that an address, a label or a file's name belongs to, or nil.
func owner(lanes []*lane, name string) *lane {
	for _, l := range lanes {
		if len(lanes) == 1 || strings.Contains(name, l.label) {
			return l
		}
	}
	return nil
}

// plan saves a plan for the lanes. One error spoils a whole plan, so lanes that have errors fail, and
// the rest are planned again. It returns those, and what is planned for each of their addresses.
func (b *batch) plan(ctx context.Context, lanes []*lane, args ...string) ([]*lane, map[string]string, error) {
	for ; len(lanes) > 0; lanes = alive(lanes) {
		if err := b.write(lanes); err != nil {
			return nil, nil, err
		}
		outcome, err := b.tf.Observe(ctx, "plan", append([]string{parallelism, "-out=" + terraform.PlanFile}, args...)...)
		if err != nil {
			return nil, nil, err
		}
		if len(outcome.Errors) == 0 {
			return lanes, outcome.Actions, b.checkPlan(lanes)
		}
		if unowned := b.blame(lanes, outcome); unowned != nil {
			if err := b.planApart(ctx, alive(lanes), args); err != nil {
				return nil, nil, err
			}
			if len(alive(lanes)) == len(lanes) {
				return nil, nil, unowned
			}
		}
	}
	return nil, nil, nil
}

// planApart traces an error that names no lane, as those of an import do: a lane that is planned
// alone owns every error.
func (b *batch) planApart(ctx context.Context, lanes []*lane, args []string) error {
	for _, l := range lanes {
		if _, _, err := b.plan(ctx, []*lane{l}, args...); err != nil {
			return err
		}
	}
	return nil
}

// apply applies the saved plan.
func (b *batch) apply(ctx context.Context, lanes []*lane) error {
	if len(lanes) == 0 {
		return nil
	}
	outcome, err := b.tf.Observe(ctx, "apply", parallelism, terraform.PlanFile)
	if err != nil {
		return err
	}
	// What a base's provider warns of is no fault of today's definitions.
	if b.Base == nil {
		b.checkWarnings(lanes, outcome.Warnings)
	}
	err = errors.Join(b.blame(lanes, outcome), b.readState(lanes))
	b.checkState(lanes)
	return err
}

// blame fails the lanes that errors belong to. One with no address belongs to those that failed and
// whose type it names, or else to all that failed. One that belongs to none is returned.
func (b *batch) blame(lanes []*lane, outcome *terraform.Outcome) error {
	failed := func(l *lane) bool {
		return slices.ContainsFunc(outcome.Failed, func(address string) bool { return strings.Contains(address, l.label) })
	}
	for _, e := range outcome.Errors {
		culprits := []*lane{owner(lanes, e.Address+" "+e.File+" "+e.Message)}
		if culprits[0] == nil {
			culprits = slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool {
				return !strings.Contains(e.Message, l.Resource.Type) || len(outcome.Failed) > 0 && !failed(l)
			})
		}
		if len(culprits) == 0 {
			culprits = slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return !failed(l) })
		}
		if len(culprits) == 0 {
			return fmt.Errorf("%s: %s", filepath.Base(b.binary), e.Message)
		}
		for _, l := range culprits {
			if l.example && l.at.check == "destroy" && strings.HasSuffix(e.Message, "apply before destroying") {
				b.mu.Lock()
				l.note("an example is not destroyed: it guards its object against that")
				b.mu.Unlock()
				continue
			}
			b.fail(l, l.fieldIn(e.Message), e.Message, "")
		}
	}
	return nil
}
