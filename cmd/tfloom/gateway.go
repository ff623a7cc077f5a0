package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/verify"
)

func init() { commands = append(commands, gatewayCommand) }

// gatewayCommand is started by the generated acceptance tests, once for each example.
func gatewayCommand(opts *generator.Options) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:    "gateway",
		Hidden: true,
		Short:  "Stand between an acceptance test and the real API",
		Long: "Prints one line of JSON with the provider's environment, a folder for Terraform and a suffix for names.\n" +
			"It serves until its standard input ends, and then removes the objects that are left.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !yes {
				return errors.New("gateway cannot ask before it writes, so it needs --yes")
			}
			return runGateway(cmd, *opts)
		},
	}
	cmd.Flags().StringSliceVar(&opts.Downstreams, "downstream", nil, "the `provider` to serve")
	yesFlag(cmd, &yes)
	return cmd
}

func runGateway(cmd *cobra.Command, opts generator.Options) (err error) {
	root, err := openRoot(cmd, opts)
	if err != nil {
		return err
	}
	downstreams, err := verify.Downstreams(root)
	if err != nil {
		return err
	}
	// After an interrupt, the test still needs the gateway to destroy its objects.
	ctx := context.WithoutCancel(cmd.Context())
	session, err := live.Open(ctx, live.Options{Project: root.Project, Downstream: downstreams[0], Confirm: confirmer(cmd, true)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close(ctx)) }()
	gateway, err := session.StartGateway(live.GatewayOptions{FixedNames: true})
	if err != nil {
		return err
	}
	defer gateway.Close(ctx)
	folder, err := session.Folder()
	if err != nil {
		return err
	}
	settings := map[string]any{"env": gateway.Env(), "folder": folder, "suffix": session.Prefix}
	if err := json.NewEncoder(cmd.OutOrStdout()).Encode(settings); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, cmd.InOrStdin())
	return err
}
