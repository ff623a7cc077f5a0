package main

import (
	"errors"
	"io/fs"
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
			if err := watchFolders(watcher, inputs); err != nil {
				return err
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

func watchFolders(watcher *fsnotify.Watcher, dirs []string) (failed error) {
	for _, dir := range dirs {
		failed = errors.Join(failed, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				err = watcher.Add(path)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		}))
	}
	return failed
}
