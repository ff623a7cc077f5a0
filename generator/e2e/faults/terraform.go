package faults

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/faults/sweep"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// Workspace returns Terraform with the provider acme, whose binary is in a folder, pointed at a server.
func Workspace(t testing.TB, provider string, server http.Handler, env ...string) *rig.Terraform {
	listener := httptest.NewServer(server)
	t.Cleanup(listener.Close)
	env = append([]string{"ACME_YARD_CUSTOM_ENDPOINT=" + listener.URL + "/v1/"}, env...)
	return rig.NewTerraform(t, map[string]string{"acme": provider}, env...)
}

// Driver runs the sweep's commands under real Terraform.
type Driver struct {
	*rig.Terraform
	T     testing.TB
	Shape string
}

func (d *Driver) address() string { return "acme_yard_" + d.Shape + ".it" }

// Run implements sweep.Driver.
func (d *Driver) Run(ctx context.Context, command sweep.Command) (string, error) {
	if command.Config != nil {
		// Terraform quotes the line that a message is about, so the password must have a line of its own.
		resource := sweep.Object{"acme_yard_" + d.Shape: sweep.Object{"it": command.Config}}
		text, err := json.MarshalIndent(sweep.Object{"resource": resource}, "", " ")
		rig.Must(d.T, err)
		rig.Must(d.T, d.Write("main.tf.json", string(text)))
	}
	return d.Workspace.Run(ctx, map[string][]string{
		"refresh": {"apply", "-auto-approve", "-refresh-only"},
		"apply":   {"apply", "-auto-approve", "-refresh=false"},
		"destroy": {"destroy", "-auto-approve", "-refresh=false"},
		"plan":    {"plan", "-detailed-exitcode", "-refresh=false"},
		"import":  {"import", d.address(), command.ID},
	}[command.Name]...)
}

// State implements sweep.Driver.
func (d *Driver) State() map[string]string {
	instance, inState := d.Terraform.State()[d.address()]
	if !inState {
		return nil
	}
	texts := map[string]string{}
	for name, value := range instance.Attributes {
		if text, _ := value.(string); text != "" {
			texts[name] = text
		}
	}
	return texts
}

// Save implements sweep.Driver.
func (d *Driver) Save() (restore func()) {
	saved, _ := os.ReadFile(filepath.Join(d.Dir, terraform.StateFile)) // no file is an empty state
	return func() { rig.Must(d.T, d.Write(terraform.StateFile, string(saved))) }
}
