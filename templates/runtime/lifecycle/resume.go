package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// reference is a name, an id or a link, as opposed to prose or JSON.
var reference = regexp.MustCompile(`^[\w.:/@%~+=-]+$`)

// setPending records the operation of a create that is not known to have finished, or with nil that
// there is none. An empty operation stands for a wait on the object's own status.
func (r *Run) setPending(operation mapping.Object) {
	op := r.Resource.Operation
	if op != nil && op.SaveAs != "" {
		r.Attrs[op.SaveAs] = r.operationID(operation)
	}
	if operation == nil {
		r.Private.Operation = nil
		return
	}
	// Only what finds the operation again is kept. The rest may echo the request's secrets.
	r.Private.Operation = mapping.Object{}
	secrets := r.Scope().Secrets()
	for key, v := range operation {
		if text, _ := v.(string); reference.MatchString(text) && rest.Redact(text, secrets) == text {
			r.Private.Operation[key] = text
		}
	}
	if id := r.operationID(operation); id != "" {
		mapping.Put(r.Private.Operation, op.ID, id)
	}
}

// pending returns the operation that setPending recorded, or that another provider saved in state.
func (r *Run) pending() mapping.Object {
	op := r.Resource.Operation
	if r.Private.Operation != nil || op == nil || mapping.IsEmpty(r.Attrs[op.SaveAs]) {
		return r.Private.Operation
	}
	saved := mapping.Object{}
	mapping.Put(saved, op.ID, r.Attrs[op.SaveAs])
	return saved
}

// Resume waits for a create that an earlier run left unfinished. If that create has failed,
// private state says so and the next plan replaces the object. A refresh calls it first.
func (r *Run) Resume(ctx context.Context) error {
	operation := r.pending()
	if operation == nil {
		r.Refreshing = true
		return nil
	}
	err := r.resumeOperation(ctx, operation)
	if err == nil && r.ID() != "" {
		err = unlessNotFound(r.awaitReady(ctx))
	}
	_, unready := errors.AsType[statusError](err)
	if err != nil && !unready && !operationFailed(err) {
		return fmt.Errorf("resuming the create: %w", err)
	}
	r.setPending(nil)
	if err != nil {
		r.Private.Failed = true
		r.Warnf("The create that was interrupted has failed: %v", err)
	}
	return nil
}

// resumeOperation waits for the operation, and names the object from its result. It clears the id if
// there is no object of ours, or none that can be reached.
func (r *Run) resumeOperation(ctx context.Context, operation mapping.Object) error {
	if r.operationID(operation) == "" {
		return nil
	}
	finished, err := r.Await(ctx, operation)
	switch {
	case err == nil:
		object, serverNames := mapping.AsObject(finished["response"]), !r.addressable()
		if err := r.identify(object); err != nil {
			return err
		}
		if r.addressable() && (r.Resource.Nested == nil || serverNames) {
			r.setID()
			r.noteAnswer(object, true)
		}
	case operationFailed(err):
		if alreadyExists(err) || !r.addressable() {
			r.Attrs["id"] = nil
		}
		return err
	case lostTrack(err):
		// An operation that the server has forgotten has long finished.
	case ctx.Err() != nil || !r.addressable():
		return err
	default:
		// The operation cannot be read. An object that is there will do, but one that is not may yet come.
		if _, missing := r.Fetch(ctx); missing != nil {
			return err
		}
	}
	if !r.addressable() {
		r.forgetUnnamed()
	} else if missing := missingSecrets(r.Scope()); err != nil && missing != nil {
		r.Warnf("The result of the create of %s is lost. If no read shows %s, replace the object.", r.ID(), strings.Join(missing, ", "))
	}
	return nil
}
