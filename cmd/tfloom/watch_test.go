package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestWatch(t *testing.T) {
	root, out := depot(t), t.TempDir()
	// The product's folder is a link, and one in it leads back up.
	rig.Must(t, os.Rename(filepath.Join(root, "products/depot"), filepath.Join(root, "linked")))
	rig.Must(t, os.Symlink("../linked", filepath.Join(root, "products/depot")))
	rig.Must(t, os.Symlink("../products", filepath.Join(root, "linked/up")))
	ctx, interrupt := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	status := make(chan int)
	go func() { status <- run(ctx, generating(root, out, "--watch"), writer, writer) }()
	lines := bufio.NewScanner(reader)
	await := func(text string) {
		for lines.Scan() && !strings.Contains(lines.Text(), text) {
		}
		for lines.Scan() && lines.Text() != "watching for changes" {
		}
	}
	await("created")
	rig.Replace(t, root, shelf, "250", "heavy")
	await("is not a whole number")
	write(t, root, "overrides/depot/Shelf.yaml", "properties: [{name: loadLimitKg, default_value: 4321}]")
	await("updated")
	if !strings.Contains(read(t, out, shelfGo), "4321") {
		t.Error("the new override has not reached the output")
	}
	interrupt()
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	if got := <-status; got != 0 {
		t.Errorf("exit status %d", got)
	}
}

func TestCompletion(t *testing.T) {
	tfloom(t, 0, []string{"__complete", "generate", "--root", depot(t), "--resource", ""}, "Shelf\n")
}
