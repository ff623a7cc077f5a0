package terraform

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// Workspace is a folder with a configuration and its state.
type Workspace struct {
	Binary string
	Dir    string
	// Providers has the folder of each provider's binary, by type name, such as google-beta.
	// They are development overrides, so no init is needed.
	Providers map[string]string
	// Namespace is where the providers are published. They also stand in for the address that Terraform
	// assumes when a configuration gives none.
	Namespace string
	// Env is all that Terraform sees of the environment, besides PATH.
	Env []string
}

const impliedNamespace = "hashicorp"

// Write puts a file in the workspace.
func (w *Workspace) Write(name, content string) error {
	return os.WriteFile(filepath.Join(w.Dir, name), []byte(content), 0o600)
}

// Command prepares a run. When the context ends, Terraform is interrupted as a user would do it.
func (w *Workspace) Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	var overrides []byte
	for _, name := range slices.Sorted(maps.Keys(w.Providers)) {
		dir := hcltext.Quote(w.Providers[name])
		for _, namespace := range slices.Compact([]string{impliedNamespace, cmp.Or(w.Namespace, impliedNamespace)}) {
			overrides = fmt.Appendf(overrides, "    %q = %s\n", namespace+"/"+name, dir)
		}
	}
	const cliConfig = "cli.tfrc"
	if err := w.Write(cliConfig, fmt.Sprintf("provider_installation {\n  dev_overrides {\n%s  }\n}\n", overrides)); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, w.Binary, args...)
	cmd.Dir = w.Dir
	cmd.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.Dir, "TF_CLI_CONFIG_FILE=" + filepath.Join(w.Dir, cliConfig),
		"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color",
		// These two save most of a short run's time: a key pair for each provider start, and collection.
		"TF_DISABLE_PLUGIN_TLS=1", "GOGC=400",
	}, w.Env...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Minute
	return cmd, nil
}

// Run runs a command and returns all that it printed. A failure's error holds that too.
func (w *Workspace) Run(ctx context.Context, args ...string) (string, error) {
	cmd, err := w.Command(ctx, args...)
	if err != nil {
		return "", err
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(w.Binary), strings.Join(args, " "), err, out)
	}
	return string(out), err
}

// Apply applies the configuration.
func (w *Workspace) Apply(ctx context.Context, args ...string) (string, error) {
	return w.Run(ctx, append([]string{"apply", "-auto-approve"}, args...)...)
}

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
	if change := p.Change(address); change != nil && change.Actions.Replace() {
		return "replace"
	} else if change != nil {
		return string(change.Actions[0])
	}
	return string(tfjson.ActionNoop)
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

// The workspace's files for the saved plan and the state.
const (
	PlanFile  = "saved.tfplan"
	StateFile = "terraform.tfstate"
)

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

// Instance is one object in state.
type Instance struct {
	Status     string // "tainted", or empty
	Attributes map[string]any
}

// State reads the state file, and returns its objects by address.
func (w *Workspace) State() (map[string]Instance, error) {
	instances := map[string]Instance{}
	data, err := os.ReadFile(filepath.Join(w.Dir, StateFile))
	if os.IsNotExist(err) || err == nil && len(data) == 0 {
		return instances, nil
	} else if err != nil {
		return nil, err
	}
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []struct {
				Instance
				Key json.RawMessage `json:"index_key"`
			}
		}
	}
	err = json.Unmarshal(data, &state)
	for _, r := range state.Resources {
		address := r.Type + "." + r.Name
		if r.Mode == "data" {
			address = "data." + address
		}
		address = strings.TrimPrefix(r.Module+"."+address, ".")
		for _, instance := range r.Instances {
			if instance.Key == nil {
				instances[address] = instance.Instance
			} else {
				instances[address+"["+string(instance.Key)+"]"] = instance.Instance
			}
		}
	}
	return instances, err
}
