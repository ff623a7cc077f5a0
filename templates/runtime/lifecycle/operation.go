package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

var (
	errNoOperation   = errors.New("the API's answer is not the operation that it should be")
	errOperationGone = errors.New("the API does not know the operation")
)

// lostTrack reports whether there is no operation to wait for, so that only the object can tell how a write went.
func lostTrack(err error) bool {
	return errors.Is(err, errNoOperation) || errors.Is(err, errOperationGone)
}

// operationFailed reports whether an error is an operation's own verdict, and not a fault in
// asking for it.
func operationFailed(err error) bool {
	failure, ok := errors.AsType[*rest.Error](err)
	return ok && failure.Status == 0
}

// Await waits for the operation that a write returned, and gives the finished operation. If the
// resource has operations, a response that is not one is an error.
func (r *Run) Await(ctx context.Context, response mapping.Object) (mapping.Object, error) {
	op := r.Resource.Operation
	if op == nil {
		return response, nil
	}
	if done, err := op.Status.judge(response); done && !r.isObject(response) {
		return response, err
	}
	id := r.operationID(response)
	if id == "" || r.isObject(response) {
		return nil, errNoOperation
	}
	var latest mapping.Object
	poll := func(ctx context.Context) (mapping.Object, error) { return r.pollOperation(ctx, id, response) }
	err := until(ctx, "operation "+id, func() (done bool, err error) {
		latest, err = retryRead(ctx, poll, func(error) bool { return true })
		if rest.Status(err) == http.StatusNotFound {
			return false, fmt.Errorf("%w %s", errOperationGone, id)
		} else if err != nil {
			return false, fmt.Errorf("asking for operation %s: %w", id, err)
		}
		done, err = op.Status.judge(latest)
		if failure, ok := errors.AsType[*rest.Error](err); ok && op.Retry != nil && op.Retry(failure) {
			return false, nil
		}
		return done, err
	})
	return latest, err
}

// isObject reports whether a write has answered with the object, whose name is not an operation's id.
func (r *Run) isObject(response mapping.Object) bool {
	id, f := r.operationID(response), r.Resource.OwnName()
	if id == "" || f == nil || strings.Contains(strings.ToLower(id), "operation") {
		return false
	}
	hasOwnName := mapping.LastSegment(id) == mapping.LastSegment(mapping.Text(r.Attrs[f.Name]))
	hasStatus := response["done"] != nil || mapping.Dig(response, r.Resource.Operation.Status.Path) != nil
	return hasOwnName && !hasStatus
}

func (r *Run) operationID(response mapping.Object) string {
	if r.Resource.Operation == nil {
		return ""
	}
	switch id := mapping.Dig(response, r.Resource.Operation.ID).(type) {
	case []any, mapping.Object, bool:
		return ""
	default:
		return mapping.Text(id)
	}
}

func (r *Run) pollOperation(ctx context.Context, id string, first mapping.Object) (mapping.Object, error) {
	op := r.Resource.Operation
	var url string
	var err error
	if op.Poller != nil {
		url, err = op.Poller(r, first)
	} else {
		url, err = r.URL(r.Scope().With(mapping.Object{"op_id": id}), op.Path)
	}
	if err != nil {
		return nil, err
	}
	latest, err := r.Get(ctx, url)
	if err != nil {
		return nil, err
	}
	// A poll may leave out the id, or the status while there is none, but not both.
	got := r.operationID(latest)
	switch {
	case got == "" && mapping.Dig(latest, op.Status.Path) == nil:
		return nil, cannotBe("the operation", latest)
	case got != "" && mapping.LastSegment(got) != mapping.LastSegment(id):
		return nil, fmt.Errorf("the response is about %s", got)
	}
	return latest, nil
}

// judge reads an operation: whether it has finished, and how it failed.
func (st *Status) judge(operation mapping.Object) (done bool, err error) {
	status := mapping.Text(mapping.Dig(operation, st.Path))
	failed := slices.Contains(st.Failed, status)
	if !failed && !slices.Contains(st.Done, status) {
		return false, nil
	}
	if failure := st.explain(operation); failed || failure.Message != "" || len(failure.Reasons) > 0 {
		failure.Message = strings.TrimSuffix("the operation failed: "+failure.Message, ": ")
		return true, failure
	}
	return true, nil
}

// explain gathers the codes and messages under the error paths.
func (st *Status) explain(object mapping.Object) *rest.Error {
	failure := &rest.Error{}
	var parts []string
	var gather func(key string, v any)
	gather = func(key string, v any) {
		switch v := v.(type) {
		case []any:
			for _, item := range v {
				gather(key, item)
			}
		case mapping.Object:
			for _, k := range slices.Sorted(maps.Keys(v)) {
				gather(strings.ToLower(k), v[k])
			}
		default:
			text, isCode := mapping.Text(v), strings.HasSuffix(key, "code") || key == "reason"
			if mapping.IsEmpty(v) || slices.Contains(parts, text) {
				return
			}
			if isCode {
				failure.Reasons = append(failure.Reasons, text)
			}
			if isCode || key == "" || strings.HasSuffix(key, "message") {
				parts = append(parts, text)
			}
		}
	}
	for _, path := range st.Errors {
		gather("", mapping.Dig(object, path))
	}
	failure.Message = strings.Join(parts, ": ")
	return failure
}
