package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/verify"
)

func init() { commands = append(commands, fakeCommand) }

func fakeCommand(opts *generator.Options) *cobra.Command {
	var port int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "fake",
		Short: "Serve the fake API on loopback, to try a provider by hand",
		Long: "Prints the environment that points a provider at the fake, and serves until it is interrupted.\n" +
			"Each request is logged on standard error. Objects are kept in memory only.",
		Example: "  tfloom fake --port 8080 > fake.env &\n  . ./fake.env && terraform apply",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			blueprint, err := fakeBlueprint(cmd, *opts)
			if err != nil {
				return err
			}
			served, err := blueprint.Start(port)
			if err != nil {
				return err
			}
			defer served.Close()
			served.KeepNoLog()
			served.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
				resp := next()
				cmd.PrintErrf("%s /%s/%s: %d %s\n", req.Method, req.API, req.Path, resp.Status, http.StatusText(resp.Status))
				return resp
			})
			cmd.PrintErrf("Serving on %s until interrupted.\n", served.Address)
			cmd.Print(environment(served.Env(), asJSON))
			<-cmd.Context().Done()
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&opts.Products, "product", nil, "serve this `product` only, by its folder's name; may be repeated")
	cmd.Flags().StringSliceVar(&opts.Downstreams, "downstream", nil, "serve this `provider`'s version (default: each provider's newest)")
	cmd.Flags().IntVar(&port, "port", 0, "listen on this `port` of 127.0.0.1 (default: any that is free)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the environment as one line of JSON")
	return cmd
}

func fakeBlueprint(cmd *cobra.Command, opts generator.Options) (*cloud.Blueprint, error) {
	session, err := openRoot(cmd, opts)
	if err != nil {
		return nil, err
	}
	downstreams, err := verify.Downstreams(session)
	if err != nil {
		return nil, err
	}
	blueprint := &cloud.Blueprint{}
	for i, d := range downstreams {
		if slices.ContainsFunc(downstreams[:i], func(other *api.Downstream) bool { return other.Provider == d.Provider }) {
			return nil, fmt.Errorf("a fake serves one version of %s at a time, as the versions share their variables", d.Provider)
		}
		if err := blueprint.Add(cmd.Context(), session.Project, d, session.Model(d)); err != nil {
			return nil, err
		}
	}
	return blueprint, nil
}

// environment writes NAME=VALUE pairs as shell commands, or as a JSON array.
func environment(pairs []string, asJSON bool) string {
	if asJSON {
		line, _ := json.Marshal(pairs) // strings always encode
		return string(line) + "\n"
	}
	var script strings.Builder
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		fmt.Fprintf(&script, "export %s='%s'\n", name, strings.ReplaceAll(value, "'", `'\''`))
	}
	return script.String()
}
