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
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Patience is how long a write may take to show in reads, and how long reads may go on failing
// during a wait.
var Patience = 20 * time.Second

var errGone = &rest.Error{Status: http.StatusNotFound, Message: "the resource does not exist"}

// Fetch returns the resource's API object, unwrapped, decoded and checked. A missing one gives a 404.
func (r *Run) Fetch(ctx context.Context) (mapping.Object, error) {
	fetch := r.fetchRaw
	if r.Resource.Nested != nil {
		fetch = r.fetchItem
	}
	object, err := fetch(ctx)
	if err != nil {
		return nil, err
	}
	return r.decode(object)
}

// decode runs the decoder on an object and checks the result.
func (r *Run) decode(raw mapping.Object) (mapping.Object, error) {
	res, object := r.Resource, raw
	if decoder := res.Mapping.Decoder; decoder != nil {
		// A decoder would take {} for an object that is gone.
		if len(raw) == 0 && res.OwnName() != nil {
			return nil, cannotBe("the object", raw)
		}
		var err error
		if object, err = decoder(r.Scope(), raw); err != nil {
			return nil, err
		}
	}
	if object == nil {
		return nil, errGone
	}
	if res.Nested == nil {
		if err := r.checkObject(object); err != nil {
			return nil, err
		}
	}
	return object, nil
}

// fetchRaw reads the resource's address. It checks only that there is an object in the response.
func (r *Run) fetchRaw(ctx context.Context) (mapping.Object, error) {
	res := r.Resource
	req, err := r.readRequest(ctx)
	if err != nil {
		return nil, r.readError(err)
	}
	var response mapping.Object
	if res.ListReads && res.Hooks.PreRead == nil {
		response, err = r.ReadMember(ctx, req)
	} else {
		response, err = r.Provider.Client.Do(ctx, req)
	}
	if err != nil {
		err = r.readError(err)
		if errors.Is(err, rest.ErrEmpty) && r.Reply.Status == http.StatusNoContent && res.isOnlyAddress() {
			return r.presentScope().Body(res.readAddressFields(), mapping.ForCall)
		}
		return nil, err
	}
	object := r.unwrap(response)
	if len(object) == 0 && r.isBlank(response) && r.meansGone(rest.ErrEmpty) {
		return nil, errGone
	}
	if object == nil {
		return nil, fmt.Errorf("the response has no object under %q", res.ResponseWrapper)
	}
	return object, nil
}

// isOnlyAddress reports whether a read has nothing to tell but that the object exists, as with a membership.
func (res *Resource) isOnlyAddress() bool {
	address := res.readAddressFields()
	return !slices.ContainsFunc(res.Mapping.Fields, func(f *mapping.Field) bool {
		return f.ReadPath() != "" && !slices.Contains(address, f)
	})
}

// isBlank reports whether a response is {}, or has nothing under a wrapper that it does have.
func (r *Run) isBlank(response mapping.Object) bool {
	wrapper := r.Resource.ResponseWrapper
	first, _, _ := strings.Cut(wrapper, ".")
	_, hasWrapper := response[first]
	return len(response) == 0 || hasWrapper && mapping.IsEmpty(mapping.Dig(response, wrapper))
}

// readRequest returns the request that reads the object, or the first page of its list.
func (r *Run) readRequest(ctx context.Context) (*rest.Request, error) {
	req, err := r.request(r.Scope(), r.Resource.Read, nil)
	if err != nil {
		return nil, err
	}
	// For a read, "not found" is an answer, whatever rule retries it for writes.
	req.Abort = append(slices.Clip(req.Abort), func(e *rest.Error) bool { return r.meansGone(e) })
	req.WantBody = true
	if len(r.oldAddress) > 0 {
		// The hook must see the name that the object still has.
		planned := r.Attrs
		r.Attrs = r.presentScope().Attrs
		defer func() { r.Attrs = planned }()
	}
	r.Request = req
	return req, r.runHook(ctx, r.Resource.Hooks.PreRead)
}

// transformed returns a failure as read_error_transform has it.
func (r *Run) transformed(err error) error {
	if hook := r.Resource.Hooks.ReadError; hook != nil && err != nil {
		if err = hook(err); err == nil {
			return errGone
		}
	}
	return err
}

// meansGone reports whether a failure is a 404, or what this API gives in place of one.
func (r *Run) meansGone(err error) bool {
	return rest.Status(err) == http.StatusNotFound || rest.IsNotFound(r.transformed(err))
}

// readError returns the error that a failed read ends with.
func (r *Run) readError(err error) error {
	err = r.transformed(err)
	if rest.Status(err) == http.StatusNotFound && !rest.IsNotFound(err) {
		return fmt.Errorf("%w\nOnly the API's own 404 shows that an object is gone. If this is it, "+
			"give the definition read_error_transform: any_not_found", err)
	}
	return err
}

// fetchCurrent reads the object as the API has it, for a write that is made from it.
// For an item of a list, that is its parent.
func (r *Run) fetchCurrent(ctx context.Context) (mapping.Object, error) {
	if r.Resource.Nested != nil {
		return r.fetchParent(ctx)
	}
	object, err := r.fetchRaw(ctx)
	if err == nil {
		_, err = r.decode(mapping.Copy(object))
	}
	return object, err
}

func (r *Run) unwrap(response mapping.Object) mapping.Object {
	if key := r.Resource.ResponseWrapper; key != "" {
		return mapping.AsObject(mapping.Dig(response, key))
	}
	return response
}

// fetchConfirmed is Fetch for when much depends on the object being gone or blank. One server among many
// may be behind or at fault, so it asks twice before it gives that answer.
func (r *Run) fetchConfirmed(ctx context.Context) (mapping.Object, error) {
	object, err := r.Fetch(ctx)
	if rest.IsNotFound(err) || err == nil && len(object) == 0 {
		return r.Fetch(ctx)
	}
	return object, err
}

// fetchNew is Fetch for an object that was just written, which may take a moment to show.
func (r *Run) fetchNew(ctx context.Context) (mapping.Object, error) {
	return retryRead(ctx, r.Fetch, func(error) bool { return true })
}

// fetchOrGone is Fetch for a wait, which a passing fault should not end.
func (r *Run) fetchOrGone(ctx context.Context) (mapping.Object, error) {
	return retryRead(ctx, r.fetchConfirmed, func(err error) bool { return !rest.IsNotFound(err) })
}

// retryRead repeats a read for as long as Patience allows, while its errors may pass.
func retryRead(ctx context.Context, read func(context.Context) (mapping.Object, error), mayPass func(error) bool) (mapping.Object, error) {
	var backoff rest.Backoff
	for start := time.Now(); ; {
		object, err := read(ctx)
		if err == nil || !mayPass(err) || time.Since(start) > Patience {
			return object, err
		}
		if e, ok := errors.AsType[*rest.Error](err); ok && e.RetryAfter > 0 {
			return nil, err // the client has waited for as long as the deadline allows
		}
		if backoff.Wait(ctx) != nil {
			return nil, fmt.Errorf("%w; the last read gave: %s", ctx.Err(), err.Error())
		}
	}
}

// Aftermath returns a context for finding out what a failed write has left. It outlives the action's
// deadline and an interrupt.
func Aftermath(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*Patience)
}

// Get reads another object for a hook. A response with nothing in it is an error.
func (r *Run) Get(ctx context.Context, url string) (mapping.Object, error) {
	req := r.NewRequest(http.MethodGet, url, nil)
	object, err := r.Provider.Client.Do(ctx, req)
	if err == nil && len(object) == 0 {
		return nil, fmt.Errorf("the response to %s is empty", req)
	}
	return object, err
}
