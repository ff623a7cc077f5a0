package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/report"
	"github.com/tfloom/tfloom/generator/report/baseline"
	"github.com/tfloom/tfloom/generator/report/change"
)

func init() { commands = append(commands, diffCommand) }

type diffFlags struct {
	report.Options
	base, format string
}

func diffCommand(opts *generator.Options) *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff --base REF|DIR",
		Short: "Report what a change does to each downstream, and exit 2 if it breaks users",
		Example: "  tfloom diff --base origin/main\n" +
			"  tfloom diff --base HEAD --format json\n" +
			"  tfloom diff --base HEAD --against ../checkouts --format patch",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !slices.Contains([]string{"markdown", "json", "patch"}, flags.format) {
				return fmt.Errorf("--format is markdown, json or patch, not %q", flags.format)
			}
			if info, err := os.Stat(flags.Against); flags.Against != "" && (err != nil || !info.IsDir()) {
				return fmt.Errorf("--against %s is not a folder; it names the one that holds the downstreams' checkouts", flags.Against)
			}
			flags.Head, flags.Patch = opts.Options, flags.format == "patch"
			return diffRoots(cmd, flags)
		},
	}
	cmd.Flags().StringVar(&flags.base, "base", "", "the git `ref`, or the other root, to compare with")
	cmd.Flags().StringVar(&flags.Against, "against", "", "compare the files with the checkouts in this `folder`")
	cmd.Flags().StringVar(&flags.format, "format", "markdown", "markdown, json or patch")
	cmd.Flags().StringSliceVar(&flags.Downstreams, "downstream", nil, "report on this `downstream` only; may be repeated")
	cmd.Flags().BoolVar(&flags.SkipUnported, "skip-unported", false, "leave out the code of resources whose hooks are missing, as generate does")
	return cmd
}

func diffRoots(cmd *cobra.Command, flags diffFlags) error {
	base, err := baseline.Open(cmd.Context(), flags.Head, flags.base)
	if err != nil {
		return err
	}
	defer base.Close()
	flags.Base = base.Options
	result, err := report.Make(cmd.Context(), flags.Options)
	if invalid, ok := errors.AsType[report.Invalid](err); ok {
		printDiagnostics(cmd, invalid.Diagnostics)
		return exitFailed
	} else if err != nil {
		return err
	}
	if err := writeReport(cmd, result, flags.format); err != nil {
		return err
	}
	printDiagnostics(cmd, findingDiagnostics(flags.Head.Root, result.Findings))
	if slices.ContainsFunc(result.Findings, report.Finding.Blocks) {
		return exitFound
	}
	return nil
}

func writeReport(cmd *cobra.Command, result *report.Report, format string) (err error) {
	switch format {
	case "json":
		err = printJSON(cmd, result)
	case "patch":
		_, err = io.WriteString(cmd.OutOrStdout(), result.Patch())
	default:
		_, err = io.WriteString(cmd.OutOrStdout(), result.Markdown())
	}
	return err
}

// findingDiagnostics gives the open findings the form that editors and CI annotate lines from.
func findingDiagnostics(root string, findings []report.Finding) (diags api.Diagnostics) {
	for _, f := range findings {
		if f.Severity == change.Note || f.Acknowledged != "" || f.File == "" {
			continue
		}
		if filepath.IsLocal(f.File) {
			f.File = filepath.Join(root, f.File)
		}
		add := diags.Warnf
		if f.Blocks() {
			add = diags.Errorf
		}
		add(f.Pos, "%s [%s]", f.Message, f.Rule)
	}
	return diags
}
