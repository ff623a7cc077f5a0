// Command tfloom generates Terraform providers, docs, converters and modules from YAML.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/generator"
)

// exitStatus ends a command whose findings have already been printed.
type exitStatus int

const (
	exitFailed exitStatus = 1
	exitFound  exitStatus = 2 // a check found something
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// commands has a constructor for each command. Each command's file adds its own.
var commands []func(*generator.Options) *cobra.Command

func main() {
	// Nearly all that a run allocates stays in use, so Go's default would double the peak for little gain.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(70)
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup, a hangup must stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var opts generator.Options
	root := &cobra.Command{
		Use:           "tfloom",
		Short:         "Generate Terraform providers, docs, converters and modules from YAML",
		Version:       buildVersion(),
		Example:       "  tfloom validate\n  tfloom generate --output build\n  tfloom verify --product container --resource NodePool\n  tfloom diff --base main",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&opts.Root, "root", ".", "the `folder` that holds products/, and perhaps overrides/ and templates/")
	root.PersistentFlags().StringArrayVar(&opts.Overrides, "overrides", nil, "another `folder` of overrides; may be repeated")
	for _, command := range commands {
		root.AddCommand(command(&opts))
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	} else if err != nil {
		root.PrintErrln("tfloom: error:", err)
		return int(exitFailed)
	}
	return 0
}

// version is set when a release archive is built.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// plural writes a count and its noun.
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
