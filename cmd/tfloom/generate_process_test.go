//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const asCommand = "TFLOOM_TEST_AS_COMMAND"

// TestMain lets the test binary stand in for the command, so that a test can signal a real process.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

func startProcess(t *testing.T, args []string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asCommand+"=1")
	cmd.Stderr = new(strings.Builder)
	rig.Must(t, cmd.Start())
	return cmd
}

// manyDepots returns a root with copies of the depot product, and the folders of the copies.
func manyDepots(t *testing.T, count int) (root string, products []string) {
	root = depot(t)
	for i := range count {
		folder := fmt.Sprint("yard", i)
		for _, file := range []string{"product.yaml", "Shelf.yaml"} {
			text := strings.ReplaceAll(read(t, root, "products/depot", file), "Depot", fmt.Sprint("Yard", i))
			write(t, root, "products/"+folder+"/"+file, text)
		}
		products = append(products, folder)
	}
	return root, products
}

func TestConcurrentRunsTakeTurns(t *testing.T) {
	root, products := manyDepots(t, 6)
	out := t.TempDir()
	tfloom(t, 0, generating(root, out))
	var runs []*exec.Cmd
	for _, product := range products {
		rig.Replace(t, root, "products/"+product+"/Shelf.yaml", "250", "300")
		runs = append(runs, startProcess(t, generating(root, out, "--product", product)))
	}
	for _, run := range runs {
		if err := run.Wait(); err != nil {
			t.Errorf("%v: %v\n%s", run.Args[1:], err, run.Stderr)
		}
	}
	tfloom(t, 0, generating(root, out, "--check"))
}

func TestRunAfterASignal(t *testing.T) {
	root, products := manyDepots(t, 20)
	out, clean := t.TempDir(), t.TempDir()
	tfloom(t, 0, generating(root, out))
	tfloom(t, 0, generating(root, clean))
	change := func(from, to string) {
		for _, product := range products {
			rig.Replace(t, root, "products/"+product+"/Shelf.yaml", from, to)
		}
	}
	watched := filepath.Join(out, ga, "internal/services/yard0/shelf_resource.go")
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGKILL} {
		before, err := os.Stat(watched)
		rig.Must(t, err)
		change("250", "300")
		run := startProcess(t, generating(root, out))
		ended := make(chan error, 1)
		go func() { ended <- run.Wait() }()
		// The signal comes as the first files move in.
		for len(ended) == 0 {
			if now, err := os.Stat(watched); err != nil || !os.SameFile(before, now) {
				break
			}
		}
		_ = run.Process.Signal(signal) // a quick run may have ended
		if err := <-ended; err != nil && signal != syscall.SIGKILL {
			t.Errorf("a run that is writing should finish in spite of %v, but gave: %v\n%s", signal, err, run.Stderr)
		}
		change("300", "250")
		tfloom(t, 0, generating(root, out))
		wantSame(t, contents(t, clean), contents(t, out))
	}
}
