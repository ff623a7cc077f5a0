package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/report/baseline"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

func init() { commands = append(commands, verifyCommand) }

func verifyCommand(opts *generator.Options) *cobra.Command {
	var how verify.Options
	var base, other, otherSettings string
	var onRealAPI, yes bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Run the providers under real Terraform against a fake API, or the real one",
		Long: "Builds each provider and takes its resources through create, import, a change, drift and a removal of each\n" +
			"field, destroy, and their examples. It needs Go, and terraform or tofu, and no cloud account.\n" +
			"With --live it uses the API that the provider's own environment variables name, and asks first.\n" +
			"The exit status is 2 if a check fails.",
		Example: "  tfloom verify --product container --resource NodePool\n" +
			"  tfloom verify --live --product shop\n" +
			"  tfloom verify --base main\n" +
			"  tfloom verify --against ./terraform-provider-acme",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			session, err := openRoot(cmd, *opts)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("base") {
				root, err := baseline.Open(cmd.Context(), opts.Options, base)
				if err != nil {
					return err
				}
				defer root.Close()
				if how.Base, err = openRoot(cmd, generator.Options{Options: root.Options, Resource: opts.Resource}); err != nil {
					return fmt.Errorf("in the base %s: %w", base, err)
				}
			}
			if cmd.Flags().Changed("against") {
				if how.Against, err = openOther(other, otherSettings); err != nil {
					return err
				}
			} else if otherSettings != "" {
				return errors.New("--against-config needs --against")
			}
			if onRealAPI {
				how.Confirm = confirmer(cmd, yes)
			} else if yes {
				return errors.New("--yes needs --live")
			}
			how.Progress = func(line string) { cmd.PrintErrln(line) }
			results, err := verify.Run(cmd.Context(), session, how)
			if err == nil {
				return reportVerified(cmd, results)
			}
			if cmd.Context().Err() != nil && onRealAPI {
				err = fmt.Errorf("interrupted: %w", err)
			}
			if len(results) > 0 {
				_ = reportVerified(cmd, results) // the error decides the exit status
			}
			return err
		},
	}
	selectFlags(cmd, opts)
	cmd.Flags().StringSliceVar(&opts.Downstreams, "downstream", nil, "verify this `provider`; may be repeated (default: each provider's newest version)")
	cmd.Flags().StringVar(&base, "base", "", "rehearse the upgrade from this git `ref` or root instead")
	cmd.Flags().StringVar(&other, "against", "", "compare plans, requests and state with those of this provider `binary` instead")
	cmd.Flags().StringVar(&otherSettings, "against-config", "", "give that provider the settings in this `file`")
	cmd.Flags().BoolVar(&onRealAPI, "live", false, "run the checks on the real API, and remove the objects afterwards")
	yesFlag(cmd, &yes)
	cmd.MarkFlagsMutuallyExclusive("base", "against", "live")
	cmd.Flags().BoolVar(&how.Quick, "quick", false, "change all of a resource's fields together, instead of each in an object of its own")
	cmd.Flags().StringVar(&how.Work, "work", "", "keep the providers and workspaces in this `folder`")
	return cmd
}

func openRoot(cmd *cobra.Command, opts generator.Options) (*verify.Root, error) {
	session, err := open(cmd, opts)
	return &verify.Root{Session: session, Options: opts}, err
}

func openOther(path, settings string) (*verify.Other, error) {
	binary, err := against.FindBinary(path)
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	other := &verify.Other{Binary: binary}
	if settings != "" {
		other.Settings, err = against.ReadSettings(settings)
	}
	return other, err
}

// reportVerified prints each failure as a diagnostic, and then a line for each resource.
func reportVerified(cmd *cobra.Command, results []*verify.Result) error {
	for _, r := range results {
		shown := map[string]bool{"": true}
		for _, f := range r.Failures {
			var diags api.Diagnostics
			diags.Errorf(f.Pos, "%s: %s: %s", strings.TrimSuffix(r.Resource.Type+"."+f.Field, "."), f.Check, f.Message)
			cmd.PrintErrln(diags[0])
			if !shown[f.Plan] {
				shown[f.Plan] = true
				cmd.PrintErrf("\n    %s\n\n", strings.ReplaceAll(strings.TrimRight(f.Plan, "\n"), "\n", "\n    "))
			}
		}
	}
	counts := map[string]int{}
	for _, r := range results {
		status, detail := "ok", plural(r.Checks, "check")
		if r.Fields > 0 {
			detail += ", " + plural(r.Fields, "field") + " changed"
		}
		if r.Skipped {
			status, detail = "skip", "not run"
		} else if len(r.Failures) > 0 {
			status, detail = "FAIL", plural(len(r.Failures), "failure")+" in "+detail
		}
		if r.Unconfirmed() {
			status = "?"
		}
		counts[status]++
		cmd.Printf("%-4s  %s (%s): %s\n", status, r.Resource.Type, r.Downstream, detail)
		if !r.Skipped {
			cmd.Printf("      judged by %s\n", r.Judge)
		}
		for _, note := range r.Notes {
			cmd.Printf("      %s\n", note)
		}
	}
	cmd.Print(verify.Summary(results))
	switch {
	case counts["FAIL"]+counts["?"] > 0:
		return exitFound
	case counts["ok"] == 0:
		return errors.New("nothing was verified")
	}
	return nil
}
