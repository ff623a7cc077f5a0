package terraform

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Outcome is what a plan or an apply reported.
type Outcome struct {
	// Actions has what is planned for each address that changes: create, update, replace or delete.
	Actions  map[string]string
	Errors   []Error
	Warnings []Error
	// Failed has the addresses that an apply could not change. A destroy's errors name none.
	Failed []string
}

// Error is one diagnostic. Address and File may be empty.
type Error struct{ Address, File, Message string }

// Observe runs a plan or an apply with machine-readable output. The error is for a run that failed
// without saying why.
func (w *Workspace) Observe(ctx context.Context, command string, args ...string) (*Outcome, error) {
	out, err := w.Run(ctx, append([]string{command, "-json"}, args...)...)
	outcome := &Outcome{Actions: map[string]string{}}
	var other strings.Builder
	for line := range strings.Lines(out) {
		var event struct {
			Type   string
			Change struct {
				Resource struct{ Addr string }
				Action   string
			}
			Hook       struct{ Resource struct{ Addr string } }
			Diagnostic struct {
				Severity, Summary, Detail, Address string
				Range                              struct{ Filename string }
			}
		}
		switch d := &event.Diagnostic; {
		case json.Unmarshal([]byte(line), &event) != nil:
			other.WriteString(line) // such as a provider's stack trace
		case event.Type == "planned_change" && !unchanged[event.Change.Action]:
			outcome.Actions[event.Change.Resource.Addr] = event.Change.Action
		case event.Type == "apply_errored":
			outcome.Failed = append(outcome.Failed, event.Hook.Resource.Addr)
		case d.Severity == "error":
			outcome.Errors = append(outcome.Errors, Error{d.Address, d.Range.Filename, strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")})
		case d.Severity == "warning":
			outcome.Warnings = append(outcome.Warnings, Error{d.Address, d.Range.Filename, strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")})
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && (len(outcome.Errors) == 0 || strings.Contains(other.String(), "panic: ")):
		return nil, fmt.Errorf("%s %s failed:\n%s", filepath.Base(w.Binary), command, strings.TrimSpace(other.String()))
	}
	return outcome, nil
}

var unchanged = map[string]bool{"noop": true, "read": true, "import": true}

// ShowJSON reads the saved plan.
func (w *Workspace) ShowJSON(ctx context.Context) (*tfjson.Plan, error) {
	cmd, err := w.Command(ctx, "show", "-json", PlanFile)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("show: %w\n%s", err, &stderr)
	}
	plan := &tfjson.Plan{}
	return plan, json.Unmarshal(out, plan)
}

// Excerpt returns one resource's part of a plan's text.
func Excerpt(plan, address string) string {
	_, actions, _ := strings.Cut(plan, "will perform the following actions:")
	start := strings.Index(actions, "  # "+address+" ")
	if start < 0 {
		return ""
	}
	body, _, _ := strings.Cut(actions[start:], "\n    }\n")
	return body + "\n    }"
}
