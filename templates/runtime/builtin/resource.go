package builtin

import (
	"context"
	"net/http"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// DeletedIsGone treats an object whose state is DELETED as absent.
func DeletedIsGone(_ *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	if body["state"] == "DELETED" {
		return nil, nil
	}
	return body, nil
}

// ImportName takes the whole import id as the name.
func ImportName(_ context.Context, run *lifecycle.Run) error {
	run.Attrs["name"] = run.ID()
	return nil
}

// Sleep gives a change some seconds to spread.
func Sleep(seconds int) lifecycle.StepHook {
	return func(ctx context.Context, _ *lifecycle.Run) error {
		return rest.Sleep(ctx, time.Duration(seconds)*time.Second)
	}
}

// TooManyRequests picks status 429.
func TooManyRequests(err *rest.Error) bool { return err.Status == http.StatusTooManyRequests }

// AnyNotFound takes every 404 for the API's own, whatever its form.
func AnyNotFound(err error) error {
	if rest.Status(err) == http.StatusNotFound {
		return &rest.Error{Status: http.StatusNotFound, Message: err.Error()}
	}
	return err
}
