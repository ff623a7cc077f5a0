package builtin

import (
	"context"
	"fmt"
	"net/http"
	"strings"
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

// NameToSelfLink keeps the long name that the API returns in self_link, and the short one in name.
func NameToSelfLink(s *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	long := mapping.Text(body["name"])
	if f := s.Fields.Named("self_link"); f != nil && f.ReadPath() != "" {
		mapping.Put(body, f.ReadPath(), long)
	}
	s.Attrs["self_link"] = long
	if body["name"] = s.Attrs["name"]; mapping.IsEmpty(body["name"]) {
		body["name"] = mapping.LastSegment(long)
	}
	return body, nil
}

// ImportName takes the whole import id as the name.
func ImportName(_ context.Context, run *lifecycle.Run) error {
	run.Attrs["name"] = run.ID()
	return nil
}

// ImportProjectAndName takes "NAME" or "PROJECT NAME". The name may hold slashes, and one
// that starts with a project's id is in that project.
func ImportProjectAndName(_ context.Context, run *lifecycle.Run) error {
	switch words := strings.Fields(run.ID()); len(words) {
	case 1:
		run.Attrs["name"] = words[0]
		if parts, ok := mapping.Parse("projects/{{project}}/{{%rest}}", words[0]); ok && !mapping.IsNumber(parts["project"]) {
			run.Attrs["project"] = parts["project"]
		}
	case 2:
		run.Attrs["project"], run.Attrs["name"] = words[0], words[1]
	default:
		return fmt.Errorf(`the id %q must be "NAME" or "PROJECT NAME"`, run.ID())
	}
	return nil
}

// ImportNameWithProject takes the whole import id as the name, and its second segment as the project.
func ImportNameWithProject(_ context.Context, run *lifecycle.Run) error {
	segments := strings.Split(run.ID(), "/")
	if len(segments) < 2 || segments[1] == "" {
		return fmt.Errorf("the id %q must start with projects/PROJECT", run.ID())
	}
	run.Attrs["name"], run.Attrs["project"] = run.ID(), segments[1]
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

// ConcurrentEdit picks a conflict that another writer's change caused.
func ConcurrentEdit(err *rest.Error) bool {
	message := strings.ToLower(err.Message)
	return err.Status == http.StatusConflict &&
		(strings.Contains(message, "too many concurrent edits") || strings.Contains(message, "could not fulfill the request"))
}

// AnyNotFound takes every 404 for the API's own, whatever its form.
func AnyNotFound(err error) error {
	if rest.Status(err) == http.StatusNotFound {
		return &rest.Error{Status: http.StatusNotFound, Message: err.Error()}
	}
	return err
}
