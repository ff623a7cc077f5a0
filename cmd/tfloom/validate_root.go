package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/report"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/verify"
)

// checkRoot adds to a session's diagnostics those of the files that only some commands read.
func checkRoot(session *generator.Session) {
	session.CheckAll()
	project, newest := session.Project, session.Newest()
	found := slices.Concat(
		session.CheckSampleFiles(),
		report.CheckAcknowledgements(project.Root),
		target.NewTemplates(project.Root).Unread(),
	)
	// These files name resources and fields, which a definition with errors may have lost.
	if !session.Diagnostics.HasErrors() {
		found = append(found, verify.CheckFakeFolders(project, newest)...)
	}
	session.Diagnostics = append(session.Diagnostics, found...).Sorted()
}

// reportUnusedTemplates says which of a root's own templates a command will not use.
func reportUnusedTemplates(cmd *cobra.Command, root string) {
	templates := target.NewTemplates(root)
	printDiagnostics(cmd, templates.Unread())
	if templates.Foreign() {
		cmd.PrintErrf("tfloom: note: %s is from a tfloom with another generator, so the built-in templates and runtime are used\n",
			filepath.Join(root, "templates"))
	}
}
