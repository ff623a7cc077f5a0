package gcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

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
