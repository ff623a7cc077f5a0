package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/live/learn"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify"
)

func init() { commands = append(commands, learnCommand) }

func learnCommand(opts *generator.Options) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "learn",
		Short: "Try resources on a real API, and write what it does into their definitions",
		Long: "Makes objects on the API that the provider's own environment variables name, and varies them field by field.\n" +
			"It writes keys into the definition and observations into fake/quirks.yaml, and removes the objects.\n" +
			"Without --resource it takes each resource of the product, parents first.\n" +
			"The exit status is 2 if something is left as a TODO.",
		Example: "  tfloom learn --product shop --resource Widget",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(opts.Products) == 0 && opts.Resource == "" {
				return errors.New("name what to try with --product, and perhaps --resource")
			}
			return runLearn(cmd, *opts, confirmer(cmd, yes))
		},
	}
	selectFlags(cmd, opts)
	yesFlag(cmd, &yes)
	cmd.Flags().StringSliceVar(&opts.Downstreams, "downstream", nil, "use this `provider`'s API version (default: its newest)")
	return cmd
}

func runLearn(cmd *cobra.Command, opts generator.Options, confirm func(string) error) (err error) {
	root, err := openRoot(cmd, opts)
	if err != nil {
		return err
	}
	downstreams, err := verify.Downstreams(root)
	if err != nil {
		return err
	} else if len(downstreams) > 1 {
		return errors.New("the products are of several providers; choose one with --downstream")
	}
	session, err := live.Open(cmd.Context(), live.Options{Project: root.Project, Downstream: downstreams[0], Confirm: confirm})
	if err != nil {
		return err
	}
	defer func() {
		if left := session.Close(cmd.Context()); left != nil {
			err = errors.Join(unlessPrinted(err), left)
		}
	}()
	var chosen []*model.Resource
	for r := range root.Model(downstreams[0]).Resources() {
		chosen = append(chosen, session.Resource(r.Type))
	}
	for _, r := range learn.InOrder(session, chosen) {
		settled, failure := learnResource(cmd, opts, session, r.Type)
		switch {
		case errors.Is(failure, context.Canceled):
			return errors.New("interrupted while trying " + r.Name)
		case errors.Is(failure, live.ErrDeclined):
			return failure
		case failure != nil:
			cmd.PrintErrf("tfloom: error: %s: %v\n", r.Name, failure)
			err = exitFailed
		case !settled && err == nil:
			err = exitFound
		}
	}
	return err
}

// unlessPrinted drops an error that only carries an exit status.
func unlessPrinted(err error) error {
	if _, printed := errors.AsType[exitStatus](err); printed {
		return nil
	}
	return err
}

// learnResource learns one resource, writes its files, and reports whether it has left no TODO. If what it has
// written changes the trials, it makes them again, so that the next run has nothing left to find.
func learnResource(cmd *cobra.Command, opts generator.Options, session *live.Session, terraformType string) (settled bool, err error) {
	reload := func() error {
		again, err := generator.Open(opts)
		if err != nil {
			return err
		}
		if err := again.Diagnostics.Err(); err != nil {
			return err
		}
		return session.Reload(cmd.Context(), again.Project)
	}
	const mostRounds = 3
	var rounds []*learn.Result
	var changed []string
	for len(rounds) == 0 || rounds[len(rounds)-1].Unsettling && len(rounds) < mostRounds {
		r := session.Resource(terraformType)
		result, err := learn.Resource(cmd.Context(), session, r, func(field string) { progress(cmd, "%s: %s", r.Name, field) })
		progress(cmd, "")
		if err == nil {
			var written []string
			written, err = result.Write(opts.Root, reload)
			rounds, changed = append(rounds, result), append(changed, written...)
		}
		if err != nil {
			printFindings(cmd, rounds)
			return false, err
		}
	}
	findings, todos := printFindings(cmd, rounds)
	requests := 0
	for _, round := range rounds {
		requests += round.Requests
	}
	outcome := "nothing has changed"
	if changed != nil {
		outcome = "wrote " + strings.Join(slices.Compact(slices.Sorted(slices.Values(changed))), " and ")
	}
	cmd.Printf("%s: %s in %s, %s; %s\n", rounds[0].Resource.Name, plural(findings, "finding"), plural(requests, "request"), plural(todos, "TODO"), outcome)
	return todos == 0, nil
}

// printFindings shows what the rounds have found, each thing once, and counts what is left to a person.
func printFindings(cmd *cobra.Command, rounds []*learn.Result) (findings, todos int) {
	shown := map[string]bool{}
	for i, round := range rounds {
		isLast := i == len(rounds)-1
		for _, f := range round.Findings {
			subject := round.Resource.Name
			if f.Field != nil {
				subject += "." + f.Field.Path()
			}
			topic := fmt.Sprint(subject, f.Keys, f.Todo)
			if f.Edits == nil && (!isLast || f.Keys != nil && shown[topic]) {
				continue
			}
			shown[topic] = true
			findings++
			cmd.Println(printable(subject + ": " + f.Text))
			if f.Request != nil {
				cmd.Println("    " + printable(f.Request.String()))
			}
			for _, edit := range f.Edits {
				cmd.Println("    " + printable(edit))
			}
			if f.Todo != "" && isLast {
				todos++
				cmd.Println("    TODO: " + f.Todo)
			}
		}
	}
	return findings, todos
}
