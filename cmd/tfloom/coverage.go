package main

import (
	"errors"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/scaffold"
)

func init() { commands = append(commands, coverageCommand) }

func coverageCommand(opts *generator.Options) *cobra.Command {
	var from, beta, format string
	cmd := &cobra.Command{
		Use:   "coverage",
		Short: "List what the definitions lack of their APIs, and where they disagree",
		Example: "  tfloom coverage --product container --resource NodePool\n" +
			"  tfloom coverage --product store --from openapi.yaml --format json",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkFormat(format); err != nil {
				return err
			}
			gaps, err := findGaps(cmd, *opts, from, beta)
			if err != nil {
				return err
			}
			if format == "json" {
				return printJSON(cmd, map[string]any{"gaps": gaps})
			}
			return printGaps(cmd, gaps)
		},
	}
	selectFlags(cmd, opts)
	documentFlags(cmd, &from, &beta)
	cmd.Flags().StringVar(&format, "format", "text", "text or json")
	return cmd
}

func findGaps(cmd *cobra.Command, opts generator.Options, from, beta string) ([]scaffold.Gap, error) {
	session, err := open(cmd, opts)
	if err != nil {
		return nil, err
	}
	products := session.Newest().Products
	if from+beta != "" && len(products) > 1 {
		return nil, errors.New("--from and --beta describe one product; name it with --product")
	}
	gaps, compared := []scaffold.Gap{}, false
	for _, p := range products {
		if from == "" && !slices.ContainsFunc(p.Def.Versions, func(v *api.Version) bool { return v.Discovery != "" }) {
			cmd.PrintErrf("%s is not compared: none of its versions has a discovery key\n", p.Def.Folder)
			continue
		}
		source, err := scaffold.OpenSource(cmd.Context(), opts.Root, p.Def, from, beta)
		if err != nil {
			return nil, err
		}
		for _, r := range p.Resources {
			if compared = true; !r.IAMOnly {
				gaps = append(gaps, scaffold.Coverage(source, r)...)
			}
		}
	}
	if !compared {
		return nil, errors.New("nothing was compared; name the API's description with --from")
	}
	return gaps, nil
}

func printGaps(cmd *cobra.Command, gaps []scaffold.Gap) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // Flush reports a failure
	for i, gap := range gaps {
		if i == 0 || gaps[i-1].Resource != gap.Resource {
			line("%s", gap.Resource)
		}
		if gap.Kind != scaffold.MissingField {
			gap.Message += " (" + gap.String() + ")"
		}
		line("  %s\t%s\t%s", gap.Kind, printable(gap.Field), printable(gap.Message))
	}
	line("%s", plural(len(gaps), "gap"))
	return table.Flush()
}
