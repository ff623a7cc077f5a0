package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
)

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// progress shows what is going on, on one line of a terminal. No text clears the line.
func progress(cmd *cobra.Command, format string, args ...any) {
	if isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErrf("\x1b[K"+format+"\r", args...)
	}
}

// printDiagnostics writes one line for each. A terminal gets the source line too, and colour unless
// NO_COLOR is set.
func printDiagnostics(cmd *cobra.Command, diags api.Diagnostics) {
	if isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErr(withSource(diags, os.Getenv("NO_COLOR") == ""))
		return
	}
	for _, d := range diags {
		cmd.PrintErrln(printable(d.String()))
	}
}

func withSource(diags api.Diagnostics, colour bool) string {
	var out strings.Builder
	var file string
	var lines []string
	for _, d := range diags {
		paint := func(text string) string {
			if !colour {
				return text
			}
			return map[api.Severity]string{api.Error: "\x1b[1;31m", api.Warning: "\x1b[1;33m"}[d.Severity] + text + "\x1b[0m"
		}
		fmt.Fprintf(&out, "%s: %s: %s\n", printable(d.Pos.String()), paint(string(d.Severity)), printable(d.Message))
		if d.File != file {
			data, _ := api.ReadFile(d.File) // the problem may be that it cannot be read
			file, lines = d.File, strings.Split(string(api.Text(data)), "\n")
		}
		const widest = 500
		if d.Line >= 1 && d.Line <= len(lines) && strings.TrimSpace(lines[d.Line-1]) != "" && len(lines[d.Line-1]) < widest {
			fmt.Fprintf(&out, "%6d | %s\n       | %s%s\n", d.Line, printable(lines[d.Line-1]),
				strings.Repeat(" ", max(d.Column-1, 0)), paint("^"))
		}
	}
	return out.String()
}

// printable keeps text from a file on one line, and keeps it from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// open loads a root for a command that needs valid definitions. Warnings are validate's to show.
func open(cmd *cobra.Command, opts generator.Options) (*generator.Session, error) {
	session, err := generator.Open(opts)
	if err != nil {
		return nil, err
	}
	if session.Diagnostics.HasErrors() {
		return nil, failWith(cmd, session.Diagnostics)
	}
	printDiagnostics(cmd, session.Project.Unread)
	reportUnusedTemplates(cmd, opts.Root)
	return session, nil
}

// failWith prints the errors among diags, and ends the command.
func failWith(cmd *cobra.Command, diags api.Diagnostics) error {
	printDiagnostics(cmd, slices.DeleteFunc(diags, func(d api.Diagnostic) bool { return d.Severity != api.Error }))
	return exitFailed
}
