package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
)

// watch runs work now and after each change to the root's inputs, until it is interrupted. A
// failure is reported and the watch goes on.
func watch(cmd *cobra.Command, opts generator.Options, work func() error) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	inputs := slices.Clone(opts.Overrides)
	for _, name := range []string{"products", "overrides", "templates"} {
		inputs = append(inputs, filepath.Join(opts.Root, name))
	}
	// The root itself shows when one of those folders is made.
	if err := watcher.Add(opts.Root); err != nil {
		return err
	}

	// An editor's save is several events, so work waits for a quiet moment.
	const quiet = 100 * time.Millisecond
	due := time.NewTimer(0)
	for {
		select {
		case <-cmd.Context().Done():
			return nil
		case err := <-watcher.Errors:
			cmd.PrintErrln("tfloom: warning:", err)
			due.Reset(quiet)
		case event := <-watcher.Events:
			if event.Op != fsnotify.Chmod && within(event.Name, inputs) {
				due.Reset(quiet)
			}
		case <-due.C:
			seen := map[string]bool{}
			for _, dir := range inputs {
				if err := watchFolder(watcher, dir, seen); err != nil {
					return err
				}
			}
			if err := work(); err != nil && !errors.Is(err, exitFailed) {
				cmd.PrintErrln("tfloom: error:", err)
			}
			cmd.Println("watching for changes")
		}
	}
}

func within(path string, dirs []string) bool {
	for _, dir := range dirs {
		if rel, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(rel) {
			return true
		}
	}
	return false
}

// watchFolder adds dir and the folders in it. It follows links, as loading does.
func watchFolder(watcher *fsnotify.Watcher, dir string, seen map[string]bool) error {
	// What leads nowhere has nothing to watch, and loading reports it if it matters.
	target, _ := filepath.EvalSymlinks(dir)
	if info, _ := os.Stat(target); info == nil || !info.IsDir() || seen[target] {
		return nil
	}
	seen[target] = true
	err := watcher.Add(dir)
	entries, unread := os.ReadDir(dir)
	if err = cmp.Or(err, unread); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, e := range entries {
		if !e.Type().IsRegular() {
			err = errors.Join(err, watchFolder(watcher, filepath.Join(dir, e.Name()), seen))
		}
	}
	return err
}
