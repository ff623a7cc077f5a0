// Package against runs the same configurations under our provider and another, and reports where
// their schemas, plans, requests or state differ.
//
// Each provider has a new fake for each case, so that both get the same answers to the same requests.
// The two take each step in turn. docs/against.md lists what is compared, and what is passed over.
package against

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Comparison is two providers and the fake that they run against.
type Comparison struct {
	// Ours and Theirs are the binaries.
	Ours, Theirs string
	// Settings configure theirs. They may be nil.
	Settings   *Settings
	Downstream *api.Downstream
	// Model has what our provider was built from, and the blueprint serves.
	Model     *model.Model
	Blueprint *cloud.Blueprint
	// Dir is a folder for the providers to run in.
	Dir string

	authority *authority
	workers   []*worker
	// ourSchemas and theirSchemas come from the first worker.
	ourSchemas, theirSchemas *plugin.Schemas
}

// Case is a series of configurations that start from an empty server, and end in a destroy.
type Case struct {
	Resource *model.Resource
	// Field is the one field that the case is about, or nil.
	Field *model.Field
	Steps []Step
	// ImportID gives the id with which an object of the resource is imported after the first step.
	// If it is nil, there is no import.
	ImportID func(attributes mapping.Object) string

	Outcome
}

// Step is one configuration.
type Step struct {
	// Check names the step, such as create or removal.
	Check string
	HCL   string
}

// Outcome is what running a case has shown.
type Outcome struct {
	Differences []*Difference
	// Checks counts the plans, applies, imports and destroys that were compared.
	Checks int
	// Created is true if both providers made an object of the resource, or of its IAM resources.
	Created bool
	// Incomplete says why a part of the case was not compared. It is empty if all was.
	Incomplete string
}

// The kinds of difference.
const (
	InSchema  = "schema"
	InError   = "error"
	InPlan    = "plan"
	InRequest = "request"
	InState   = "state"
)

// Difference is one thing that the providers do differently.
type Difference struct {
	Kind string
	// Field is nil if the difference cannot be traced to one.
	Field *model.Field
	Check string
	// Subject says what differs, and Detail gives both values.
	Subject, Detail string
	// HCL is the configuration that showed it.
	HCL string
}

// Message words the difference.
func (d *Difference) Message() string { return d.Subject + ": " + d.Detail }

// Start starts both providers, to learn their schemas. Close must be called, even after an error.
func (c *Comparison) Start(ctx context.Context) error {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	var err error
	if c.authority, err = newAuthority(filepath.Join(c.Dir, "authority.pem")); err != nil {
		return err
	}
	first := &worker{Comparison: c}
	c.workers = []*worker{first}
	if err := first.start(ctx); err != nil {
		return err
	}
	c.ourSchemas, c.theirSchemas = first.ours.Schemas, first.theirs.Schemas
	return nil
}

// Close ends the providers.
func (c *Comparison) Close() {
	for _, w := range c.workers {
		w.close()
	}
}

// Run runs the cases and fills in their outcomes. It calls finished after each, from any goroutine.
func (c *Comparison) Run(ctx context.Context, cases []*Case, finished func()) error {
	// Providers sleep between polls, so there are more workers than processors. A worker's start
	// costs as much as many cases.
	const perProcessor, mostWorkers, leastCases = 8, 24, 10
	for len(c.workers) < min(perProcessor*runtime.GOMAXPROCS(0), mostWorkers, len(cases)/leastCases) {
		c.workers = append(c.workers, &worker{Comparison: c})
	}
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	// More workers join, one at a time, while cases are still waiting. So a provider that sleeps for a
	// minute in each of a few cases does so in all of them at once.
	const joinEvery = 2 * time.Second
	atOnce := len(c.workers)
	for len(c.workers) < min(mostWorkers, len(cases)) {
		c.workers = append(c.workers, &worker{Comparison: c})
	}
	waiting, allTaken := context.WithCancel(ctx)
	defer allTaken()
	for i, w := range c.workers {
		group.Go(func() error {
			defer allTaken()
			if i >= atOnce {
				select {
				case <-waiting.Done():
					return nil
				case <-time.After(time.Duration(i-atOnce+1) * joinEvery):
				}
			}
			for next := taken.Add(1); next <= int64(len(cases)); next = taken.Add(1) {
				if err := w.start(ctx); err != nil {
					return err
				}
				w.run(ctx, cases[next-1])
				if err := ctx.Err(); err != nil {
					return err
				}
				finished()
			}
			return nil
		})
	}
	return group.Wait()
}

// worker runs one case at a time, with a process of each provider.
type worker struct {
	*Comparison
	front        *front
	ours, theirs *plugin.Provider
}

// start starts whatever is not running, such as a provider that crashed in the case before.
func (w *worker) start(ctx context.Context) (err error) {
	if w.front == nil {
		if w.front, err = newFront(w.Blueprint, w.authority); err != nil {
			return err
		}
	}
	if w.ours == nil || w.ours.Ended() {
		if w.ours, err = w.launch(ctx, w.Ours, w.ourSchemas, nil); err != nil {
			return fmt.Errorf("our provider: %w", err)
		}
	}
	if w.theirs == nil || w.theirs.Ended() {
		if w.theirs, err = w.launch(ctx, w.Theirs, w.theirSchemas, w.Settings); err != nil {
			return fmt.Errorf("%s: %w", w.Theirs, err)
		}
	}
	return nil
}

func (w *worker) launch(ctx context.Context, binary string, schemas *plugin.Schemas, own *Settings) (*plugin.Provider, error) {
	env, err := w.environment(own)
	if err != nil {
		return nil, err
	}
	provider, err := plugin.Start(ctx, binary, w.Dir, env, schemas)
	if err != nil {
		return nil, err
	}
	settings, err := w.settings(provider.Settings(), own)
	if err == nil {
		err = provider.Configure(ctx, settings)
	}
	if err != nil {
		provider.Close()
		return nil, fmt.Errorf("its settings are refused; --against-config gives it others: %w", err)
	}
	return provider, nil
}

func (w *worker) close() {
	for _, provider := range []*plugin.Provider{w.ours, w.theirs} {
		if provider != nil {
			provider.Close()
		}
	}
	if w.front != nil {
		w.front.close()
	}
}
