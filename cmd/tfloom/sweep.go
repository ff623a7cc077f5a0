package main

import (
	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/live"
)

func init() { commands = append(commands, sweepCommand) }

func sweepCommand(opts *generator.Options) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Delete what a killed learn, verify --live or acceptance run has left on a real API",
		Long: "Reads the journals in the root's " + live.JournalFolder + " folder, and deletes the objects in them and no others.\n" +
			"The endpoint and the credentials are the provider's own environment variables.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			session, err := open(cmd, *opts)
			if err != nil {
				return err
			}
			how := live.Options{Project: session.Project, Confirm: confirmer(cmd, yes)}
			found, err := live.Sweep(cmd.Context(), how, func(line string) { cmd.Println(printable(line)) })
			if err == nil {
				cmd.Printf("swept %s\n", plural(found, "object"))
			}
			return err
		},
	}
	yesFlag(cmd, &yes)
	return cmd
}
