package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/report"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/templates"
)

// checkRoot adds to a session's diagnostics those of the files that only some commands read.
func checkRoot(session *generator.Session) {
	session.CheckAll()
	project, newest := session.Project, session.Newest()
	found := slices.Concat(
		session.CheckSampleFiles(),
		report.CheckAcknowledgements(project.Root),
		unreadTemplates(project.Root),
	)
	// These files name resources and fields, which a definition with errors may have lost.
	if !session.Diagnostics.HasErrors() {
		found = append(found, verify.CheckFakeFolders(project, newest)...)
	}
	session.Diagnostics = append(session.Diagnostics, found...).Sorted()
}

// unreadTemplates warns of each file, in a folder of built-in templates, that replaces none of them.
func unreadTemplates(root string) (diags api.Diagnostics) {
	dir := filepath.Join(root, "templates")
	if _, err := os.Stat(filepath.Join(dir, "templates.go")); err == nil {
		return nil // a checkout of tfloom has the templates of its own commit
	}
	builtIn, _ := fs.Glob(templates.FS, "*/*.tmpl") // the patterns are valid
	own, _ := fs.Glob(os.DirFS(dir), "*/[^.]*")
	for _, name := range own {
		inKnownFolder := slices.ContainsFunc(builtIn, func(known string) bool { return path.Dir(known) == path.Dir(name) })
		if inKnownFolder && !slices.Contains(builtIn, name) {
			pos := api.Pos{File: filepath.Join(dir, name), Line: 1, Column: 1}
			diags.Warnf(pos, "this file is not read: no built-in template has its path%s", api.Suggest(name, builtIn))
		}
	}
	return diags
}
