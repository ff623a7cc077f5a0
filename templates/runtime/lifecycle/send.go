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
	pause, stopped := r.Resource.Pause, false
	restart := func(ctx context.Context) error {
		if stopped = false; pause.staysStopped(r.Scope()) {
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
	halted := false // by a step of the update itself
	for i, st := range steps {
		halted = halted || pause != nil && st.call.Name == pause.Stop
		if st.paused() && !stopped && !halted && r.Resource.Mapping.Scope(r.Provider.Settings, r.Prior).Holds(pause.If) {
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
		for _, slot := range st.slots {
			if !slices.ContainsFunc(later, func(next *step) bool { return slices.Contains(next.slots, slot) }) {
				record(applied, slot.StatePath, mapping.Known(slot.Planned))
			}
		}
		if stopped && !slices.ContainsFunc(later, (*step).paused) {
			if err := restart(ctx); err != nil {
				stopped = rest.MayHaveLanded(err) && !operationFailed(err) // the start may not have arrived
				return err
			}
		}
	}
	return nil
}

// record sets an attribute in state, and makes the blocks on the way.
func record(state mapping.Object, path plan.Path, v any) {
	for ; len(path) > 1; path = path[2:] {
		name, i := path[0].(string), path[1].(int)
		if len(mapping.Items(state[name])) <= i {
			state[name], i = append(mapping.Items(state[name]), mapping.Object{}), len(mapping.Items(state[name]))
		}
		state = mapping.First(mapping.Items(state[name])[i:])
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
		if !rereads || !stale(err) || attempt == fingerprintAttempts || backoff.Wait(ctx) != nil {
			return fmt.Errorf("%s: %w", st.describe(), err)
		}
	}
}

func stale(err error) bool {
	const rpcAborted = "10"
	e, ok := errors.AsType[*rest.Error](err)
	return ok && (e.Status == http.StatusPreconditionFailed || namesFingerprint(e) || e.Has("CONDITION_NOT_MET", "ABORTED", rpcAborted))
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
	if err := r.step(ctx, st.call.PreRequest); err != nil || r.Request == nil {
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
	if err := r.step(ctx, before); err != nil || st.namesNothing(req) {
		return err
	}
	r.Response, err = r.Provider.Client.Do(ctx, req)
	if req.Method == http.MethodDelete && rest.IsNotFound(err) {
		return nil // what the call removes is gone already
	} else if err != nil {
		return err
	}
	return r.awaitStep(ctx, st)
}

// awaitStep waits for a request that the API has accepted.
func (r *Run) awaitStep(ctx context.Context, st *step) error {
	res, object := r.Resource, r.unwrap(r.Response)
	if !st.call.Sync && res.Operation != nil && res.Operation.Actions.Update {
		finished, err := r.Await(ctx, r.Response)
		doneAtOnce := errors.Is(err, errNoOperation) && len(object) > 0 && r.checkObject(object) == nil
		switch {
		case err == nil:
			object = mapping.AsObject(finished["response"])
		case doneAtOnce, lostTrack(err) && st.shows() && !res.ExcludeRead:
			// The read after the update decides.
		default:
			return err
		}
	}
	for _, slot := range st.slots {
		if slot.Scope.Outer == nil {
			delete(r.formerly, slot.Field.Name) // the object now has its new name
		}
	}
	if res.Nested == nil {
		r.remember(object, false)
	}
	if !st.call.Sync && res.Poll != nil && res.Poll.Actions.Update {
		return r.pollExistence(ctx)
	}
	return nil
}
