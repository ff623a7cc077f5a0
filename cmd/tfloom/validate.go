package main

import (
	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
)

func init() { commands = append(commands, validateCommand) }

func validateCommand(opts *generator.Options) *cobra.Command {
	var strict bool
	var format string
	cmd := &cobra.Command{
		Use:     "validate",
		Short:   "Report every problem in the definitions and the files beside them",
		Example: "  tfloom validate --strict\n  tfloom validate --root ../magic-modules/mmv1 --format json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkFormat(format); err != nil {
				return err
			}
			session, err := generator.Open(*opts)
			if err != nil {
				return err
			}
			checkRoot(session)
			diags := session.Diagnostics
			if err := reportValidation(cmd, session, format); err != nil {
				return err
			}
			if diags.HasErrors() || strict && len(diags) > 0 {
				return exitFailed
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	cmd.Flags().StringVar(&format, "format", "text", "text, or json on standard output")
	return cmd
}

func reportValidation(cmd *cobra.Command, session *generator.Session, format string) error {
	diags := session.Diagnostics
	if format == "json" {
		return printJSON(cmd, map[string]any{"diagnostics": append(api.Diagnostics{}, diags...)})
	}
	printDiagnostics(cmd, diags)
	resources := 0
	for _, p := range session.Project.Products {
		resources += len(p.Resources)
	}
	cmd.Printf("%s, %s: %s, %s\n", plural(len(session.Project.Products), "product"), plural(resources, "resource"),
		plural(diags.Count(api.Error), "error"), plural(diags.Count(api.Warning), "warning"))
	return nil
}
