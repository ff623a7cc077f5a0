package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// until repeats a check. A network fault does not end the wait, as the work goes on regardless.
func until(ctx context.Context, what string, check func() (done bool, err error)) error {
	var backoff rest.Backoff
	for {
		done, err := check()
		if done && err == nil {
			return nil
		}
		if err != nil && ctx.Err() == nil && !rest.IsNetwork(err) {
			return err
		}
		if backoff.Wait(ctx) != nil {
			return fmt.Errorf("waiting for %s: %w", what, ctx.Err())
		}
	}
}

// isAsync reports whether the API may do a write after it has answered it.
func (res *Resource) isAsync() bool { return res.Operation != nil || res.Poll != nil }

// statusError says that the resource's own status is one of failure.
type statusError string

func (e statusError) Error() string { return string(e) }

// awaitReady waits for the resource's own status to settle.
func (r *Run) awaitReady(ctx context.Context) error {
	ready := r.Resource.Ready
	if ready == nil {
		return nil
	}
	return until(ctx, "the resource to be ready", func() (bool, error) {
		object, err := r.fetchNew(ctx)
		if err != nil {
			return false, err
		}
		return ready.settled(object), ready.failure(object, ready.Failed)
	})
}

// settled reports whether a resource's status is a final one. One that reports none has settled.
func (st *Status) settled(object mapping.Object) bool {
	status := mapping.Text(mapping.Dig(object, st.Path))
	return status == "" || slices.Contains(st.Done, status)
}

func (st *Status) awaitsDelete() bool { return st != nil && st.DeleteFailed != nil }

// awaitGone waits for a resource that has a status while it is being deleted.
func (r *Run) awaitGone(ctx context.Context) error {
	ready := r.Resource.Ready
	if !ready.awaitsDelete() {
		return nil
	}
	lastBusy := time.Now()
	return until(ctx, "the resource to be deleted", func() (bool, error) {
		object, err := r.fetchOrGone(ctx)
		if err != nil {
			return rest.IsNotFound(err), unlessNotFound(err)
		}
		if !ready.settled(object) {
			lastBusy = time.Now()
		} else if time.Since(lastBusy) > 3*Patience {
			return false, fmt.Errorf("the API accepted the delete, but %s is still there and is not being deleted", r.ID())
		}
		return false, ready.failure(object, ready.DeleteFailed)
	})
}

func (st *Status) failure(object mapping.Object, failed []string) error {
	status := mapping.Text(mapping.Dig(object, st.Path))
	if !slices.Contains(failed, status) {
		return nil
	}
	return statusError(strings.TrimSuffix("the resource's status is "+status+": "+st.explain(object).Message, ": "))
}

// pollExistence waits for a create or an update to show.
func (r *Run) pollExistence(ctx context.Context) error {
	err := r.poll(ctx, r.Resource.Poll.Existence, 1)
	if err != nil && r.Resource.Poll.Tolerant {
		r.Warnf("The change was accepted but could not be confirmed: %v", err)
		return nil
	}
	return err
}

// poll reads the resource until a hook has accepted it enough times in a row, and at least so many.
func (r *Run) poll(ctx context.Context, check PollHook, least int) error {
	if check == nil {
		return nil
	}
	return until(ctx, "the change to show", func() (bool, error) {
		for i := range max(r.Resource.Poll.Times, least) {
			if i > 0 {
				if err := new(rest.Backoff).Wait(ctx); err != nil {
					return false, err
				}
			}
			// The hook sees an error first, as it may be the answer that it waits for.
			done, err := check(r.Fetch(ctx))
			if err != nil && ctx.Err() == nil {
				done, err = check(r.fetchOrGone(ctx))
			}
			if !done || err != nil {
				return false, err
			}
		}
		return true, nil
	})
}

func unlessNotFound(err error) error {
	if rest.IsNotFound(err) {
		return nil
	}
	return err
}
