package gocode

import (
	"fmt"
	"go/build"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
)

// Hooks copies the overrides folders that supply the given hooks.
func Hooks(in *target.Input, hooks []*model.Hook) ([]output.File, error) {
	folders := map[string]string{} // by Go package
	for _, h := range hooks {
		if h.Folder == "" {
			continue
		}
		pkg := model.GoPackage(h.Folder)
		if other := folders[pkg]; other != "" && other != h.Folder {
			return nil, fmt.Errorf("%s: the overrides folders %s and %s would both be the Go package %s; rename one", h.Pos, other, h.Folder, pkg)
		}
		folders[pkg] = h.Folder
	}
	var files []output.File
	for _, pkg := range slices.Sorted(maps.Keys(folders)) {
		copied, err := copyFolder(in, folders[pkg], hooksDir+pkg+"/")
		if err != nil {
			return nil, err
		}
		files = append(files, copied...)
	}
	return files, nil
}

// copyFolder copies one folder of hooks. A later layer's file replaces an earlier one of the same name.
func copyFolder(in *target.Input, folder, into string) ([]output.File, error) {
	sources := map[string]string{} // by name
	for _, layer := range in.Project.Layers {
		for _, source := range api.HookFiles(layer, folder) {
			sources[filepath.Base(source)] = source
		}
	}
	var files []output.File
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		data, err := os.ReadFile(sources[name])
		if err == nil {
			data, err = adapt(in, "overrides/"+folder+"/"+name, api.Text(data), true, func(string) {})
		}
		if err != nil {
			return nil, err
		}
		// Go would build a file such as maintenance_windows.go on one system only.
		if !builtEverywhere(name) && hasOwnHooks(in.Project, folder, name) {
			name = strings.TrimLeft(strings.ReplaceAll(name, ".", "_"), "_") + "_hooks.go"
		}
		// Any product may use these, so only a whole run removes them.
		files = append(files, output.File{Path: into + name, Data: data})
	}
	return files, nil
}

// builtEverywhere reports whether a file's name lets Go compile it for every system.
func builtEverywhere(name string) bool {
	anySystem := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	built, _ := anySystem.MatchFile("", name) // only reading can fail
	return built
}

// hasOwnHooks reports whether a file has hooks, and no other file of its folder has any of them.
// Files that are meant for one system each declare the same functions.
func hasOwnHooks(project *api.Project, folder, name string) bool {
	here, elsewhere := map[string]bool{}, map[string]bool{}
	for _, hook := range project.Hooks {
		switch {
		case hook.Folder != folder:
		case filepath.Base(hook.Pos.File) == name:
			here[hook.Func] = true
		default:
			elsewhere[hook.Func] = true
		}
	}
	for function := range here {
		if elsewhere[function] {
			return false
		}
	}
	return len(here) > 0
}
