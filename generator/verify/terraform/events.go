package terraform

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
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

// event is one line of Terraform's machine-readable output.
type event struct {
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

// Observe runs a plan or an apply with machine-readable output. The error is for a run that failed
// without saying why, or whose provider crashed.
func (w *Workspace) Observe(ctx context.Context, command string, args ...string) (*Outcome, error) {
	out, runErr := w.Run(ctx, append([]string{command, "-json"}, args...)...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	outcome := &Outcome{Actions: map[string]string{}}
	var plainText strings.Builder // such as a provider's stack trace
	for line := range strings.Lines(out) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			plainText.WriteString(line)
		} else {
			outcome.add(e)
		}
	}
	crashed := strings.Contains(plainText.String(), "panic: ")
	if runErr != nil && (crashed || len(outcome.Errors) == 0) {
		return nil, fmt.Errorf("%s %s failed:\n%s", filepath.Base(w.Binary), command, strings.TrimSpace(plainText.String()))
	}
	return outcome, nil
}

func (o *Outcome) add(e event) {
	d := e.Diagnostic
	diagnostic := Error{Address: d.Address, File: d.Range.Filename, Message: d.Summary}
	if d.Detail != "" {
		diagnostic.Message += ": " + d.Detail
	}
	switch {
	case e.Type == "planned_change" && !unchanged[e.Change.Action]:
		o.Actions[e.Change.Resource.Addr] = e.Change.Action
	case e.Type == "apply_errored":
		o.Failed = append(o.Failed, e.Hook.Resource.Addr)
	case d.Severity == "error":
		o.Errors = append(o.Errors, diagnostic)
	case d.Severity == "warning":
		o.Warnings = append(o.Warnings, diagnostic)
	}
}

// unchanged has the actions that leave an object as it is.
var unchanged = map[string]bool{"noop": true, "read": true, "import": true}
