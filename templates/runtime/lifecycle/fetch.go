package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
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
func (r *Run) fetchRaw(ctx context.Context) (mapping.Object, error) { return r.fetchPage(ctx, "") }

func (r *Run) fetchPage(ctx context.Context, pageToken string) (mapping.Object, error) {
	res := r.Resource
	req, err := r.request(r.Scope(), res.Read, nil)
	if err != nil {
		return nil, err
	}
	if pageToken != "" {
		req.AddQuery("pageToken", pageToken)
	}
	// For a read, "not found" is an answer, whatever rule retries it for writes.
	req.Abort = append(slices.Clip(req.Abort), func(e *rest.Error) bool { return e.Status == http.StatusNotFound })
	req.WantBody = true
	var response mapping.Object
	if res.ListReads && res.Hooks.PreRead == nil {
		response, err = r.ReadMember(ctx, req)
	} else {
		response, err = r.send(ctx, req, res.Hooks.PreRead)
	}
	if err != nil && res.Hooks.ReadError != nil {
		if err = res.Hooks.ReadError(err); err == nil {
			err = errGone
		}
	}
	if rest.Status(err) == http.StatusNotFound && !rest.IsNotFound(err) {
		return nil, fmt.Errorf("%w\nOnly the API's own 404 shows that an object is gone. If this is it, "+
			"give the definition read_error_transform: any_not_found", err)
	} else if err != nil {
		return nil, err
	}
	object := r.unwrap(response)
	if object == nil {
		return nil, fmt.Errorf("the response has no object under %q", res.ResponseWrapper)
	}
	if res.Nested != nil {
		err = r.checkParent(object)
	}
	return object, err
}

// fetchCurrent reads the object as the API has it, for a write that is made from it.
func (r *Run) fetchCurrent(ctx context.Context) (mapping.Object, error) {
	object, err := r.fetchRaw(ctx)
	if err == nil && r.Resource.Nested == nil {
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
