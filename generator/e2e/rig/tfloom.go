package rig

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/generator/verify/terraform"
)

var tfloomBinary = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", errors.New("TestMain must call rig.Main")
	}
	binary := filepath.Join(scratch, "tfloom")
	return binary, terraform.Compile(context.Background(), Repo(), "./cmd/tfloom", binary)
})

// Shell runs the tfloom command as a user would. The package's TestMain must call Main.
type Shell struct {
	// Dir is the folder that it runs in, and Env has more variables as NAME=VALUE.
	Dir string
	Env []string
}

// Run runs a command that must end with a status, and returns all that it has printed.
func (s Shell) Run(t testing.TB, status int, args ...string) string {
	t.Helper()
	binary, err := tfloomBinary()
	Must(t, err)
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = s.Dir, append(os.Environ(), s.Env...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("tfloom %s: %v, want the status %d\n%s", strings.Join(args, " "), err, status, out)
	}
	return string(out)
}

// Files returns the text of each file in the shell's folder, by its path with slashes.
func (s Shell) Files(t testing.TB) map[string]string {
	t.Helper()
	files := map[string]string{}
	Must(t, filepath.WalkDir(s.Dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, err := filepath.Rel(s.Dir, path)
		files[filepath.ToSlash(name)] = Read(t, path)
		return err
	}))
	return files
}
