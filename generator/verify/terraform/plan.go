package terraform

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Plan is a saved plan.
type Plan struct {
	// Text is what the user would see.
	Text string
	// JSON is nil if the plan is empty.
	JSON *tfjson.Plan
}

// Empty reports whether the plan changes nothing.
func (p *Plan) Empty() bool { return p.JSON == nil }

// Action says what the plan does to a resource: no-op, create, update, replace or delete.
func (p *Plan) Action(address string) string {
	change := p.Change(address)
	switch {
	case change == nil:
		return string(tfjson.ActionNoop)
	case change.Actions.Replace():
		return "replace"
	}
	return string(change.Actions[0])
}

// Change returns a resource's part of the plan, or nil.
func (p *Plan) Change(address string) *tfjson.Change {
	if p.JSON != nil {
		for _, rc := range p.JSON.ResourceChanges {
			if rc.Address == address {
				return rc.Change
			}
		}
	}
	return nil
}

// Plan plans the configuration.
func (w *Workspace) Plan(ctx context.Context, args ...string) (*Plan, error) {
	cmd, err := w.Command(ctx, append([]string{"plan", "-detailed-exitcode", "-out=" + PlanFile}, args...)...)
	if err != nil {
		return nil, err
	}
	const hasChanges = 2
	out, err := cmd.CombinedOutput()
	plan := &Plan{Text: string(out)}
	switch {
	case err == nil:
		return plan, nil
	case cmd.ProcessState.ExitCode() != hasChanges:
		return plan, fmt.Errorf("plan: %w\n%s", err, out)
	}
	plan.JSON, err = w.ShowJSON(ctx)
	return plan, err
}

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
