package main

import (
	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/scaffold"
)

func init() { commands = append(commands, initCommand) }

func initCommand(opts *generator.Options) *cobra.Command {
	return &cobra.Command{
		Use:     "init [NAMESPACE/]NAME",
		Short:   "Start a repository for terraform-provider-NAME in the current folder",
		Example: "  tfloom init acme-corp/acme && tfloom generate --output build && tfloom verify",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			written, err := scaffold.Init(opts.Root, args[0])
			if err != nil {
				return err
			}
			for _, path := range written {
				cmd.Println("created", path)
			}
			cmd.Println("next: tfloom generate --output build && tfloom verify")
			return nil
		},
	}
}
