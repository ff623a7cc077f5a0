package main

import (
	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api/reference"
	"github.com/tfloom/tfloom/generator"
)

func init() { commands = append(commands, schemaCommand) }

func schemaCommand(*generator.Options) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print a JSON Schema of the YAML, for completion and hover text in editors",
		Example: "  tfloom schema > docs/tfloom.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(reference.Schema())
			return err
		},
	}
}
