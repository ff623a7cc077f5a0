package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/output"
)

func init() { commands = append(commands, generateCommand) }

type generateFlags struct {
	output                            string
	check, force, skipUnported, watch bool
}

func generateCommand(opts *generator.Options) *cobra.Command {
	var flags generateFlags
	cmd := &cobra.Command{
		Use:   "generate --output DIR",
		Short: "Write each downstream to DIR/NAME",
		Example: "  tfloom generate --output build\n" +
			"  tfloom generate --output build --product container --resource NodePool\n" +
			"  tfloom generate --output build --check",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if flags.output == "" {
				return errors.New("--output must name the folder to write the downstreams in")
			}
			if flags.watch {
				return watch(cmd, *opts, func() error { return generate(cmd, *opts, flags) })
			}
			return generate(cmd, *opts, flags)
		},
	}
	cmd.Flags().StringVar(&flags.output, "output", "", "the `folder` that holds the downstreams")
	cmd.Flags().StringSliceVar(&opts.Downstreams, "downstream", nil, "write this `downstream` only; may be repeated")
	selectFlags(cmd, opts)
	cmd.Flags().BoolVar(&flags.check, "check", false, "write nothing, and exit 2 if the output is stale")
	cmd.Flags().BoolVar(&flags.force, "force", false, "overwrite or remove files that were edited or not written by tfloom")
	cmd.Flags().BoolVar(&flags.skipUnported, "skip-unported", false, "leave out the resources whose hooks are missing")
	cmd.Flags().BoolVar(&flags.watch, "watch", false, "generate again whenever a definition, hook or template changes")
	cmd.MarkFlagsMutuallyExclusive("watch", "check")
	completeFlag(cmd, opts, "downstream", func(project *api.Project) (names []string) {
		for _, d := range project.Downstreams {
			names = append(names, d.Name)
		}
		return names
	})
	return cmd
}

func generate(cmd *cobra.Command, opts generator.Options, flags generateFlags) error {
	// The definitions are read under the lock too, so that the last run to write has read the newest.
	if !flags.check {
		unlock, err := output.Lock(cmd.Context(), flags.output, func() {
			cmd.PrintErrf("waiting for another run in %s\n", flags.output)
		})
		if err != nil {
			return err
		}
		defer unlock()
	}
	session, err := open(cmd, opts)
	if err != nil {
		return err
	}
	if !flags.skipUnported && reportUnported(cmd, session) {
		return exitFailed
	}
	if !flags.check {
		// An interrupted run may have written other downstreams than the chosen ones.
		for _, d := range session.Project.Downstreams {
			if err := output.Recover(filepath.Join(flags.output, d.Name)); err != nil {
				return err
			}
		}
	}
	var plans []*output.Plan
	for i, d := range session.Downstreams {
		progress(cmd, "rendering %s (%d of %d)", d.Name, i+1, len(session.Downstreams))
		if session.Partial() && len(session.Model(d).Products) == 0 {
			continue
		}
		unported := session.Unported(d)
		if len(unported) > 0 {
			progress(cmd, "")
			cmd.Printf("%s: skipped %s\n", d.Name, plural(len(unported), "unported resource"))
		}
		files, err := session.Render(d, unported)
		if err != nil {
			return err
		}
		plan, err := output.NewPlan(filepath.Join(flags.output, d.Name), files, session.Covers)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	progress(cmd, "")
	if flags.check {
		return reportStale(cmd, plans)
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if err := output.Apply(plans, flags.force); err != nil {
		return err
	}
	counts, unchanged := map[output.Action]int{}, 0
	for _, plan := range plans {
		unchanged += plan.Unchanged
		for _, change := range plan.Changes {
			counts[change.Action]++
		}
	}
	cmd.Printf("%s in %s: %s created, %d updated, %d removed, %d unchanged\n", plural(len(plans), "downstream"), flags.output,
		plural(counts[output.Create], "file"), counts[output.Update], counts[output.Remove], unchanged)
	return nil
}

// reportUnported lists each missing hook at its YAML line, and reports whether there are any.
func reportUnported(cmd *cobra.Command, session *generator.Session) bool {
	var diags api.Diagnostics
	types := map[string]bool{}
	for _, d := range session.Downstreams {
		for _, u := range session.Unported(d) {
			types[u.Resource.Type] = true
			for _, h := range u.Hooks {
				diags.Errorf(h.Pos, "%s needs the hook %q (%s), which is not built in and not in overrides/", u.Resource.Type, h.Ref, h.Key)
			}
		}
	}
	if len(diags) == 0 {
		return false
	}
	printDiagnostics(cmd, diags.Sorted())
	cmd.PrintErrf("tfloom: error: hooks are missing for %s, so nothing was written; --skip-unported generates the rest\n", plural(len(types), "resource"))
	return true
}

func reportStale(cmd *cobra.Command, plans []*output.Plan) (status error) {
	for _, plan := range plans {
		for _, change := range plan.Changes {
			cmd.Printf("would %s %s\n", change.Action, filepath.Join(plan.Dir, change.Path))
		}
		if plan.Stale() {
			cmd.Printf("%s is stale\n", plan.Dir)
			status = exitFound
		}
	}
	if status == nil {
		cmd.Printf("%s up to date\n", plural(len(plans), "downstream"))
	}
	return status
}
