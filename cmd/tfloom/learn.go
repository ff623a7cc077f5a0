package main

import (
	"context"
	"errors"
	"fmt"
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
		settled, failure := learnResource(cmd, opts, session, session.Resource(r.Type))
		switch {
		case errors.Is(failure, context.Canceled):
			return errors.New("interrupted; " + r.Name + " is as it was")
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

// learnResource learns one resource, writes its files, and reports whether it has left no TODO.
func learnResource(cmd *cobra.Command, opts generator.Options, session *live.Session, r *model.Resource) (settled bool, err error) {
	ctx := cmd.Context()
	result, err := learn.Resource(ctx, session, r, func(field string) { progress(cmd, "%s: %s", r.Name, field) })
	progress(cmd, "")
	if err != nil {
		return false, err
	}
	changed, err := result.Write(opts.Root, func() error {
		again, err := generator.Open(opts)
		if err != nil {
			return err
		}
		if err := again.Diagnostics.Err(); err != nil {
			return err
		}
		return session.Reload(ctx, again.Project)
	})
	todos := printFindings(cmd, result)
	if err != nil {
		return false, err
	}
	outcome := "nothing has changed"
	if changed != nil {
		outcome = "wrote " + strings.Join(changed, " and ")
	}
	cmd.Printf("%s: %s in %s, %s; %s\n", r.Name, plural(len(result.Findings), "finding"), plural(result.Requests, "request"), plural(todos, "TODO"), outcome)
	return todos == 0, nil
}

// printFindings returns how many of them are left to a person.
func printFindings(cmd *cobra.Command, result *learn.Result) (todos int) {
	for _, f := range result.Findings {
		subject := result.Resource.Name
		if f.Field != nil {
			subject += "." + f.Field.Path()
		}
		cmd.Println(printable(fmt.Sprintf("%s: %s", subject, f.Text)))
		if f.Request != nil {
			cmd.Println("    " + printable(f.Request.String()))
		}
		for _, edit := range f.Edits {
			cmd.Println("    " + printable(edit))
		}
		if f.Todo != "" {
			todos++
			cmd.Println("    TODO: " + f.Todo)
		}
	}
	return todos
}
