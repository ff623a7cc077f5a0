package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// runSteps sends the steps in order, with the resource stopped from the first that needs it to the
// last. It records in applied each field whose requests have all succeeded.
func (r *Run) runSteps(ctx context.Context, steps []*step, applied mapping.Object) (err error) {
	pause := r.Resource.Pause
	// stopped is true while the update owes the resource a start.
	stopped := false
	restart := func(ctx context.Context) error {
		stopped = false
		if pause.staysStopped(r.Scope()) {
			return nil
		}
		return r.runStep(ctx, r.bareStep(pause.Start))
	}
	defer func() {
		if stopped {
			const restartTime = 5 * time.Minute
			grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), restartTime)
			defer cancel()
			err = errors.Join(err, restart(grace))
		}
	}()

	running := pause != nil && r.Resource.Mapping.Scope(r.Provider.Settings, r.Prior).Holds(pause.If)
	for i, st := range steps {
		if pause != nil && st.call.Name == pause.Stop {
			running = false // the update itself stops it, for good
		}
		if running && !stopped && st.paused() {
			if err := r.runStep(ctx, r.bareStep(pause.Stop)); err != nil {
				stopped = rest.MayHaveLanded(err) // it may stop all the same
				return err
			}
			stopped = true
		}
		if err := r.runStep(ctx, st); err != nil {
			return err
		}
		later := steps[i+1:]
		recordFinished(applied, st, later)
		if stopped && !slices.ContainsFunc(later, (*step).paused) {
			if err := restart(ctx); err != nil {
				stopped = rest.MayHaveLanded(err) && !operationFailed(err) // the start may not have arrived
				return err
			}
		}
	}
	return nil
}

// recordFinished puts in state the fields of a step that no later step has more to send for.
func recordFinished(state mapping.Object, done *step, later []*step) {
	for _, change := range done.fieldChanges {
		carries := func(next *step) bool { return slices.Contains(next.fieldChanges, change) }
		if !slices.ContainsFunc(later, carries) {
			record(state, change.StatePath, mapping.Known(change.Planned))
		}
	}
}

// record sets an attribute in state, and makes the blocks on the way.
func record(state mapping.Object, path plan.Path, v any) {
	// A path is pairs of a block's name and index, and then the attribute's name.
	for ; len(path) > 1; path = path[2:] {
		name, i := path[0].(string), path[1].(int)
		blocks := mapping.Items(state[name])
		if i >= len(blocks) {
			i = len(blocks)
			blocks = append(blocks, mapping.Object{})
			state[name] = blocks
		}
		state = mapping.First(blocks[i:])
	}
	state[path[0].(string)] = v
}

// runStep sends one request and waits for it. A stale fingerprint is read again.
func (r *Run) runStep(ctx context.Context, st *step) error {
	const fingerprintAttempts = 10
	var backoff rest.Backoff
	for attempt := 1; ; attempt++ {
		err := r.attemptStep(ctx, st)
		if err == nil {
			return nil
		}
		rereads := st.call.Fingerprint != "" || st.call.FromCurrent
		if !rereads || !isStale(err) || attempt == fingerprintAttempts || backoff.Wait(ctx) != nil {
			return fmt.Errorf("%s: %w", st.describe(), err)
		}
	}
}

// isStale reports whether a write was refused because the object has changed since it was read.
func isStale(err error) bool {
	const rpcAborted = "10"
	e, ok := errors.AsType[*rest.Error](err)
	if !ok {
		return false
	}
	hasCode := e.Status == http.StatusPreconditionFailed || e.Has("CONDITION_NOT_MET", "ABORTED", rpcAborted)
	return hasCode || namesFingerprint(e)
}

// namesFingerprint picks a refusal that only its message marks as a stale fingerprint.
func namesFingerprint(e *rest.Error) bool {
	return strings.Contains(strings.ToLower(e.Message), "fingerprint")
}

func (r *Run) attemptStep(ctx context.Context, st *step) error {
	res := r.Resource
	req, err := r.stepRequest(ctx, st)
	if err != nil {
		return err
	}
	r.Request = req
	if err := r.runHook(ctx, st.call.PreRequest); err != nil || r.Request == nil {
		return err
	}
	var before StepHook
	if st.call.Main {
		before = res.Hooks.PreUpdate
	}
	if st.call.Fingerprint != "" {
		// Sending the same fingerprint again cannot help, whatever rule would retry the error.
		req.Abort = append(slices.Clip(req.Abort), namesFingerprint)
	}
	if err := r.runHook(ctx, before); err != nil || st.hasEmptyMask(req) {
		return err
	}
	r.Response, err = r.sendWrite(ctx, req)
	if req.Method == http.MethodDelete && rest.IsNotFound(r.transformed(err)) {
		return nil // what the call removes is gone already
	} else if err != nil {
		return err
	}
	return r.awaitStep(ctx, st)
}

// awaitStep waits for a request that the API has accepted.
func (r *Run) awaitStep(ctx context.Context, st *step) error {
	res, object := r.Resource, r.answered(r.Response)
	if !st.call.Sync && res.Operation != nil && res.Operation.Actions.Update {
		finished, err := r.Await(ctx, r.Response)
		doneAtOnce := errors.Is(err, errNoOperation) && len(object) > 0 && r.checkObject(object) == nil
		switch {
		case err == nil:
			object = mapping.AsObject(finished["response"])
		case doneAtOnce, lostTrack(err) && st.isReadable() && !res.ExcludeRead:
			// The read after the update decides.
		default:
			return err
		}
	}
	for _, change := range st.fieldChanges {
		if change.Scope.Outer == nil {
			delete(r.oldAddress, change.Field.Name) // the object now has its new name
		}
	}
	if res.Nested == nil {
		r.noteAnswer(object, false)
	}
	if !st.call.Sync && res.Poll != nil && res.Poll.Actions.Update {
		return r.pollExistence(ctx)
	}
	return nil
}
