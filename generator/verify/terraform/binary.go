// Package terraform drives a real Terraform or OpenTofu binary against locally built providers,
// with no registry and no credentials of the user's.
package terraform

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// BinaryVariable names the environment variable that picks the binary.
const BinaryVariable = "TFLOOM_TERRAFORM"

// Find returns the binary that TFLOOM_TERRAFORM names, or else terraform or tofu from PATH.
func Find() (string, error) {
	if name := os.Getenv(BinaryVariable); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range []string{"terraform", "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("neither terraform nor tofu is on PATH; install one, or name it in " + BinaryVariable)
}

// ProviderFile is the path at which Terraform looks for a provider in a folder.
func ProviderFile(dir, typeName string) string {
	if runtime.GOOS == "windows" {
		typeName += ".exe"
	}
	return filepath.Join(dir, "terraform-provider-"+typeName)
}

// Build compiles a provider downstream into a folder, under the name that Terraform looks for.
func Build(ctx context.Context, downstream, into, typeName string) error {
	return Compile(ctx, downstream, ".", ProviderFile(into, typeName))
}

// Compile builds one command of a downstream.
func Compile(ctx context.Context, downstream, command, binary string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	// With -trimpath, Go's cache serves the copy of the runtime whatever folder it is in.
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, command)
	cmd.Dir, cmd.Env = downstream, append(os.Environ(), "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", downstream, err, bytes.TrimSpace(out))
	}
	return nil
}
