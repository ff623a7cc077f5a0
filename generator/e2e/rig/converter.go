package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// Converter is a built tgc.
type Converter struct {
	Binary string
	t      testing.TB
}

// NewConverter generates and builds a root's converter, once for each root. The package's TestMain
// must call Main.
func NewConverter(t testing.TB, root string) *Converter {
	t.Helper()
	const name = "tgc.exe"
	dir := buildOnce(t, root, "terraform-google-conversion", func(source, dir string) error {
		return terraform.Compile(context.Background(), source, "./cmd/tgc", filepath.Join(dir, name))
	})
	return &Converter{filepath.Join(dir, name), t}
}

func (c *Converter) run(stdin []byte, args []string) (stdout []byte, stderr string, err error) {
	var messages strings.Builder
	cmd := exec.CommandContext(c.t.Context(), c.Binary, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = []string{}, bytes.NewReader(stdin), &messages
	stdout, err = cmd.Output()
	return stdout, messages.String(), err
}

// Run runs a command that must succeed, with an empty environment.
func (c *Converter) Run(stdin []byte, args ...string) (stdout []byte, stderr string) {
	c.t.Helper()
	stdout, stderr, err := c.run(stdin, args)
	if err != nil {
		c.t.Fatalf("tgc %s: %v\n%s", strings.Join(args, " "), err, stderr)
	}
	return stdout, stderr
}

// Fails runs a command that must fail and print no result, and returns its message.
func (c *Converter) Fails(stdin []byte, args ...string) string {
	c.t.Helper()
	stdout, stderr, err := c.run(stdin, args)
	if err == nil || len(stdout) > 0 {
		c.t.Fatalf("tgc %s should fail, but gave %v:\n%s", strings.Join(args, " "), err, stdout)
	}
	return stderr
}

// Assets converts a plan, and returns the assets as plain JSON values.
func (c *Converter) Assets(planJSON []byte, flags ...string) (assets []any, stderr string) {
	c.t.Helper()
	out, stderr := c.Run(planJSON, append([]string{"tfplan2cai", "convert", "-"}, flags...)...)
	Must(c.t, json.Unmarshal(out, &assets))
	return assets, stderr
}

// HCL converts assets.
func (c *Converter) HCL(assets any) (hcl, stderr string) {
	c.t.Helper()
	data, err := json.Marshal(assets)
	Must(c.t, err)
	out, stderr := c.Run(data, "cai2hcl", "convert", "-")
	return string(out), stderr
}

// PlanJSON plans the configuration, and returns what terraform show -json prints.
func (tf *Terraform) PlanJSON() []byte {
	tf.t.Helper()
	tf.Run("plan", "-out="+terraform.PlanFile)
	cmd, err := tf.Command(tf.t.Context(), "show", "-json", terraform.PlanFile)
	Must(tf.t, err)
	out, err := cmd.Output()
	Must(tf.t, err)
	return out
}
