package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Delete removes the object, and returns nil only if it is known to be gone or is meant to stay.
func (r *Run) Delete(ctx context.Context) error {
	res := r.Resource
	r.Scope().FillParameters()
	if mapping.Text(r.Attrs[res.DeletionPolicy]) == "ABANDON" {
		return nil
	}
	if err := r.checkDeletable(); err != nil {
		return err
	}
	if res.Delete.Method == "" {
		r.Warnf("The API cannot delete %s. It is gone from state and still exists.", r.ID())
		return nil
	}
	if err := r.settleAddress(ctx); err != nil || r.ID() == "" {
		return err
	}
	return r.locked(ctx, func(ctx context.Context) error {
		if res.Hooks.CustomDelete != nil {
			return res.Hooks.CustomDelete(ctx, r)
		}
		return r.delete(ctx)
	})
}

func (r *Run) checkDeletable() error {
	res := r.Resource
	policy := mapping.Text(r.Attrs[res.DeletionPolicy])
	if policy == "PREVENT" {
		return fmt.Errorf("%s is %s; change it and apply before destroying", res.DeletionPolicy, policy)
	}
	if !res.knowsPolicy(policy) {
		return fmt.Errorf("%s is %q, which is not DELETE, PREVENT or ABANDON; correct it and apply before destroying", res.DeletionPolicy, policy)
	}
	for _, f := range res.Mapping.Fields {
		if f.PreventsDelete && r.Attrs[f.Name] == true {
			return fmt.Errorf("%s is true; set it to false and apply before destroying", f.Name)
		}
	}
	return nil
}

// knowsPolicy reports whether a deletion policy is meant to delete, so that a misspelt PREVENT does
// not. A resource with a default or a hook of its own may have more policies.
func (res *Resource) knowsPolicy(policy string) bool {
	if policy == "" || policy == "DELETE" || res.Mapping.Fields.Named(res.DeletionPolicy).Default == policy {
		return true
	}
	inRequest := slices.Contains(mapping.Placeholders(res.Delete.Path), res.DeletionPolicy)
	hasOthers := inRequest || res.Hooks.PreDelete != nil || res.Hooks.CustomDelete != nil
	return hasOthers && !meantToKeep.MatchString(policy)
}

// meantToKeep matches what starts or ends as PREVENT or ABANDON does.
var meantToKeep = regexp.MustCompile(`(?i)^\s*(pre|aba)|(vent|ndon)\s*$`)

// settleAddress learns where the object is, if an unfinished create or rename has left that open and no
// refresh has come between.
func (r *Run) settleAddress(ctx context.Context) error {
	if r.pending() != nil {
		if err := r.Resume(ctx); err != nil || r.ID() == "" {
			return err
		}
	}
	if !r.addressable() {
		r.forgetUnnamed()
	} else if r.Private.Renaming != nil {
		if err := r.Read(ctx); err != nil {
			return err
		}
	}
	r.Prior = mapping.Copy(r.Attrs)
	return nil
}

func (r *Run) delete(ctx context.Context) error {
	res := r.Resource
	hasOperation := res.Operation != nil && res.Operation.Actions.Delete
	polls := res.Poll != nil && res.Poll.Actions.Delete
	// A read cannot tell whether an object that always exists has been reset.
	readsTell := !res.ExcludeRead && !res.AlwaysExists
	var before mapping.Object
	if readsTell && !hasOperation && !polls && !res.Ready.awaitsDelete() {
		looking, cancel := context.WithTimeout(ctx, Patience)
		before, _ = r.Fetch(looking) // without it, only an object that is gone counts as deleted
		cancel()
	}

	err := r.sendDelete(ctx)
	if err != nil {
		return r.judgeFailedDelete(ctx, err, readsTell)
	}
	confirmed := false
	if hasOperation {
		_, err = r.Await(ctx, r.Response)
		if err != nil && !lostTrack(err) {
			return err
		}
		confirmed = err == nil
	}
	switch {
	case polls:
		err = r.poll(ctx, res.Poll.Absence, 2)
		if err == nil {
			err = r.awaitGone(ctx)
		}
	case res.Ready.awaitsDelete():
		err = r.awaitGone(ctx)
	case confirmed:
		// The operation has said so.
	case readsTell:
		err = r.confirmGone(ctx, before, !hasOperation)
	case len(r.Response) > 0 && errors.Is(err, errNoOperation):
		err = nil // the API has done the work at once
	}
	if err != nil {
		return err
	}
	return r.runHook(ctx, res.Hooks.PostDelete)
}

func (r *Run) sendDelete(ctx context.Context) error {
	res := r.Resource
	req, err := r.request(r.Scope(), res.Delete, nil)
	if err != nil {
		return err
	}
	if res.Nested != nil && res.Nested.Patch {
		if err := r.patchNested(ctx, req, removeItem); err != nil {
			return err
		}
	}
	r.addToken(req)
	r.Request = req
	if err := r.runHook(ctx, res.Hooks.PreDelete); err != nil {
		return err
	}
	r.Response, err = r.sendWrite(ctx, req)
	return err
}

// judgeFailedDelete returns nil if the object is gone all the same. A 404 alone does not show that,
// as it is also the answer to a wrong address.
func (r *Run) judgeFailedDelete(ctx context.Context, failure error, readsTell bool) error {
	notFound := r.meansGone(failure)
	switch {
	case !readsTell:
		if rest.IsNotFound(r.transformed(failure)) {
			return nil
		}
		return unlessNotFound(failure)
	case ctx.Err() != nil, !notFound && !rest.MayHaveLanded(failure):
		return failure
	}
	_, err := r.fetchConfirmed(ctx)
	switch {
	case rest.IsNotFound(err):
		return nil
	case err == nil && notFound:
		return fmt.Errorf("%w; but a read still finds %s", failure, r.ID())
	}
	return failure
}

// confirmGone checks by reading that a delete which the API has accepted has had its effect.
// answered is true if the API's answer was all that a delete should give.
func (r *Run) confirmGone(ctx context.Context, before mapping.Object, answered bool) error {
	var backoff rest.Backoff
	var first mapping.Object
	for start := time.Now(); ; {
		object, err := r.fetchConfirmed(ctx)
		// Some APIs answer 403, 410 or a page for what no longer exists. With the delete's answer, that is enough.
		hidden := answered && slices.Contains([]int{http.StatusForbidden, http.StatusNotFound, http.StatusGone}, rest.Status(err))
		if rest.IsNotFound(err) || hidden && first == nil {
			return nil
		}
		if first == nil {
			first = object
		}
		if time.Since(start) <= Patience && backoff.Wait(ctx) == nil {
			continue
		}
		switch {
		case err != nil:
			return fmt.Errorf("the API accepted the delete, but no read confirms it: %w", err)
		case ctx.Err() == nil && hasLastingMark(before, first, object):
			r.Warnf("The API has accepted the delete of %s and has changed the object, but still shows it.", r.ID())
			return nil
		}
		return fmt.Errorf("the API accepted the delete, but %s is still there", r.ID())
	}
}

// hasLastingMark reports whether a delete has left a lasting mark on an object that the API keeps showing,
// such as a new status. A value that goes on changing, such as a counter, is no mark.
func hasLastingMark(before, first, last mapping.Object) bool {
	if before == nil {
		return false
	}
	for key, v := range last {
		if reflect.DeepEqual(v, first[key]) && !reflect.DeepEqual(v, before[key]) {
			return true
		}
	}
	return false
}
