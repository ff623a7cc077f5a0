package terraform

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// Workspace is a folder with a configuration and its state.
type Workspace struct {
	Binary string
	Dir    string
	// Providers has the folder of each provider's binary, by type name, such as acme-beta.
	// They are development overrides, so no init is needed.
	Providers map[string]string
	// Namespace is where the providers are published. They also stand in for the address that Terraform
	// assumes when a configuration gives none.
	Namespace string
	// Env is all that Terraform sees of the environment, besides PATH.
	Env []string
}

// The workspace's files for the saved plan and the state.
const (
	PlanFile  = "saved.tfplan"
	StateFile = "terraform.tfstate"
)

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
		// Most of a short run goes in making a key pair for each provider, and in collecting garbage.
		"TF_DISABLE_PLUGIN_TLS=1", "GOGC=400",
	}, w.Env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = time.Minute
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
