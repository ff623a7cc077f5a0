// Package tgc is the command line of the converter.
package tgc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai2hcl"
	"github.com/tfloom/tfloom/templates/runtime/converter/tfplan2cai"
)

// App is the command and its surroundings.
type App struct {
	Registry       cai.Registry
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string

	verbosity string
}

// Main runs the process's command line and returns its exit status.
func Main(registry cai.Registry) int {
	app := &App{Registry: registry, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv}
	return app.Run(context.Background(), os.Args[1:])
}

// Run runs a command line and returns its exit status.
func (a *App) Run(ctx context.Context, args []string) int {
	root := group("tgc", "Convert between Terraform and Cloud Asset Inventory",
		group("tfplan2cai", "Convert Terraform plans to assets", a.planCommand(), a.listCommand()),
		group("cai2hcl", "Convert assets to Terraform configuration", a.assetsCommand()))
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&a.verbosity, "verbosity", "info", "the least serious messages to print: "+strings.Join(levels, ", "))
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(levels, a.verbosity) {
			return fmt.Errorf("--verbosity must be one of %s", strings.Join(levels, ", "))
		}
		return nil
	}
	root.SetArgs(args)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		a.log("error", err.Error())
		return 1
	}
	return 0
}

// group returns a command that only holds others. A word that names none of them is an error.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// convertCommand returns a command that reads one file and writes what convert makes of it.
func (a *App) convertCommand(argument, summary string, convert func(context.Context, []byte) (result, error)) *cobra.Command {
	cmd := &cobra.Command{Use: "convert " + argument, Short: summary}
	outputPath := cmd.Flags().String("output-path", "", "write to this new file, and not to standard output")
	dryRun := cmd.Flags().Bool("dry-run", false, "check the arguments and do nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("convert takes one argument: %s, or - for standard input", argument)
		}
		if err := vacant(*outputPath); err != nil || *dryRun {
			return err
		}
		data, err := a.read(args[0])
		if err != nil {
			return err
		}
		out, err := convert(cmd.Context(), data)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return a.write(*outputPath, out)
	}
	return cmd
}

func (a *App) planCommand() *cobra.Command {
	opts := &tfplan2cai.Options{
		DefaultProject: a.env("GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"),
		DefaultRegion:  a.env("GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"),
		DefaultZone:    a.env("GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"),
		Warn:           a.warn,
	}
	var ancestry string
	cmd := a.convertCommand("PLAN.json", "Convert the output of terraform show -json to a JSON array of assets", func(ctx context.Context, data []byte) (result, error) {
		opts.AncestryCache = map[string]string{opts.Project: ancestry}
		assets, err := tfplan2cai.ConvertRaw(ctx, a.Registry, data, opts)
		if err != nil {
			return result{}, err
		}
		parts, err := encode(assets)
		return result{parts, true}, err
	})
	flags := cmd.Flags()
	flags.StringVar(&opts.Project, "project", "", "override the project in the provider's configuration")
	flags.StringVar(&opts.Region, "region", "", "override the region in the provider's configuration")
	flags.StringVar(&opts.Zone, "zone", "", "override the zone in the provider's configuration")
	flags.StringSliceVar(&opts.NotSensitive, "not-sensitive", nil, "provider settings that no sensitive value goes into, where the plan cannot show it")
	flags.StringVar(&ancestry, "ancestry", "", "where --project is, or else every project, as in organization/123/folder/456")
	flags.BoolVar(&opts.ConvertUnchanged, "convert-unchanged", false, "include the resources that the plan does not change")
	flags.Bool("offline", false, "has no effect: the converter never uses the network")
	return cmd
}

// encode writes a JSON array with one asset on each line. It empties each asset, to free it.
func encode(assets []cai.RawAsset) ([][]byte, error) {
	lines := make([][]byte, len(assets))
	err := cai.Each(len(assets), func(i int) (err error) {
		if lines[i], err = json.Marshal(&assets[i]); i < len(assets)-1 {
			lines[i] = append(lines[i], ",\n"...)
		}
		assets[i] = cai.RawAsset{}
		return err
	})
	return slices.Concat([][]byte{[]byte("[")}, lines, [][]byte{[]byte("]\n")}), err
}

func (a *App) assetsCommand() *cobra.Command {
	return a.convertCommand("ASSETS.json", "Convert a JSON array or newline-delimited export of assets to HCL", func(_ context.Context, data []byte) (result, error) {
		assets, err := cai.ReadRawAssets(data)
		if err != nil {
			return result{}, err
		}
		parts, err := cai2hcl.ConvertRaw(a.Registry, assets, &cai2hcl.Options{Warn: a.warn})
		return result{parts: parts}, err
	})
}

func (a *App) listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list-supported-resources", Short: "List the resource types that convert, with their asset types", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) (err error) {
			table := tabwriter.NewWriter(a.Stdout, 0, 0, 1, ' ', 0)
			for _, name := range a.Registry.Types() {
				_, failed := fmt.Fprintf(table, "%s\t%s\n", name, a.Registry[name].AssetType())
				err = errors.Join(err, failed)
			}
			return errors.Join(err, table.Flush())
		},
	}
}

// env returns the first of some environment variables that is set.
func (a *App) env(names ...string) string {
	for _, name := range names {
		if value := a.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}
