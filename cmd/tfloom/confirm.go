package main

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator/live"
)

func yesFlag(cmd *cobra.Command, yes *bool) {
	cmd.Flags().BoolVar(yes, "yes", false, "write to the real API without asking")
}

// confirmer returns the function that names an endpoint, and asks whether objects may be written there.
func confirmer(cmd *cobra.Command, yes bool) func(endpoint string) error {
	answers := bufio.NewScanner(cmd.InOrStdin())
	return func(endpoint string) error {
		progress(cmd, "")
		cmd.PrintErrf("tfloom %s writes to %s, and changes only objects that tfloom has made.\n", cmd.Name(), printable(endpoint))
		if yes {
			return nil
		}
		cmd.PrintErr("Go on? [y/N] ")
		answered := make(chan bool, 1)
		go func() { answered <- answers.Scan() }() // reading cannot be interrupted
		select {
		case <-cmd.Context().Done():
			return cmd.Context().Err()
		case hasAnswer := <-answered:
			if !hasAnswer {
				cmd.PrintErrln()
				return fmt.Errorf("%w; there was no answer, so give --yes", live.ErrDeclined)
			}
		}
		if answer := strings.ToLower(strings.TrimSpace(answers.Text())); answer != "y" && answer != "yes" {
			return live.ErrDeclined
		}
		return nil
	}
}
