package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/scaffold"
)

func init() { commands = append(commands, scaffoldCommand) }

type scaffoldFlags struct {
	from, beta, field, provider string
	choice                      scaffold.Choice
	list                        bool
}

func documentFlags(cmd *cobra.Command, from, beta *string) {
	cmd.Flags().StringVar(from, "from", "", "a Swagger 2, OpenAPI 3 or Google discovery `document` (default: the discovery key of the product's GA version)")
	cmd.Flags().StringVar(beta, "beta", "", "the beta API's `document`, to tell which fields are beta only")
}

func scaffoldCommand(opts *generator.Options) *cobra.Command {
	var flags scaffoldFlags
	cmd := &cobra.Command{
		Use:   "scaffold --product P (--resource R [--field F] | --path PATH)",
		Short: "Draft a resource, or add one field, from the API's description",
		Example: "  tfloom scaffold --from openapi.yaml --list\n" +
			"  tfloom scaffold --from openapi.yaml --product store --resource Pet\n" +
			"  tfloom scaffold --from openapi.yaml --product store --path '/pets/{id}' --create 'POST /shops/{shop}/pets'\n" +
			"  tfloom scaffold --product container --resource NodePool --field config.gvnic",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case flags.list:
				return listCollections(cmd, *opts, flags)
			case len(opts.Products) != 1 || opts.Resource == "" && flags.choice.Path == "":
				return errors.New("name one --product, and a --resource or a --path; --list shows the resources that a document has")
			case flags.field != "":
				return addField(cmd, *opts, flags)
			}
			return addResource(cmd, *opts, flags)
		},
	}
	selectFlags(cmd, opts)
	documentFlags(cmd, &flags.from, &flags.beta)
	cmd.Flags().StringVar(&flags.field, "field", "", "add this `field` to the resource's definition, by its dotted path")
	cmd.Flags().StringVar(&flags.choice.Collection, "collection", "", "a `path`, or part of one, that picks among resources of the same name")
	cmd.Flags().StringVar(&flags.choice.Path, "path", "", "draft the resource whose object is at this `path`, such as /things/{name}")
	for name, value := range map[string]*string{"create": &flags.choice.Create, "update": &flags.choice.Update, "delete": &flags.choice.Delete} {
		cmd.Flags().StringVar(value, name, "", "the `\"METHOD /path\"` that "+name+"s the object, in place of what is worked out")
	}
	cmd.Flags().StringVar(&flags.provider, "provider", "", "the `provider` that a new product joins (default: the first downstream's)")
	cmd.Flags().BoolVar(&flags.list, "list", false, "list the resources that the document has")
	cmd.MarkFlagsMutuallyExclusive("path", "collection")
	for _, name := range []string{"path", "create", "update", "delete"} {
		cmd.MarkFlagsMutuallyExclusive(name, "field")
		cmd.MarkFlagsMutuallyExclusive(name, "list")
	}
	return cmd
}

// findProduct loads the product that the options name. It is nil if it is new, or none is named.
func findProduct(cmd *cobra.Command, opts api.Options) (*api.Project, *api.Product, error) {
	if _, err := os.Stat(filepath.Join(opts.Root, "products")); errors.Is(err, os.ErrNotExist) {
		return &api.Project{}, nil, nil
	}
	project, diags, err := api.Load(opts)
	if errors.Is(err, api.ErrUnknownProduct) {
		opts.Products = nil
		project, _, err = api.Load(opts)
	}
	if err != nil || len(opts.Products) != 1 || len(project.Products) == 0 {
		return project, nil, err
	}
	if product := project.Products[0]; len(product.Versions) > 0 {
		return project, product, nil
	}
	return nil, nil, failWith(cmd, diags) // the product's own file is at fault
}

func listCollections(cmd *cobra.Command, opts generator.Options, flags scaffoldFlags) error {
	_, product, err := findProduct(cmd, opts.Options)
	if err != nil {
		return err
	}
	source, err := scaffold.OpenSource(cmd.Context(), opts.Root, product, flags.from, "")
	if err != nil {
		return err
	}
	for _, fault := range source.GA.Faults {
		cmd.PrintErrf("%s: warning: %s\n", source.GA.File, printable(fault))
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, c := range source.GA.Collections() {
		_, _ = fmt.Fprintf(table, "%s\t%s\n", c.Name, printable(c.Path)) // Flush reports a failure
	}
	return table.Flush()
}

func addResource(cmd *cobra.Command, opts generator.Options, flags scaffoldFlags) error {
	project, product, err := findProduct(cmd, opts.Options)
	if err != nil {
		return err
	}
	flags.choice.Resource = opts.Resource
	req := scaffold.Request{Product: product, Folder: opts.Products[0], Provider: flags.provider, Choice: flags.choice}
	if req.Provider == "" && len(project.Downstreams) > 0 {
		req.Provider = project.Downstreams[0].Provider
	}
	switch {
	case product != nil:
		req.Folder = product.Folder
	case strings.ContainsAny(req.Folder, `/\.`) || req.Folder == "":
		return fmt.Errorf("--product is the name of one folder under products/, and cannot be %q", req.Folder)
	}
	if req.Source, err = scaffold.OpenSource(cmd.Context(), opts.Root, product, flags.from, flags.beta); err != nil {
		return err
	}
	files, err := scaffold.Resource(req)
	if err == nil {
		err = output.Put(opts.Root, files, nil)
	}
	if err != nil {
		return err
	}
	for _, f := range files {
		cmd.Printf("created %s, with %s to review\n", filepath.Join(opts.Root, f.Path), plural(strings.Count(string(f.Data), scaffold.TodoMark), "TODO"))
	}
	cmd.Println("A description does not say what the server fills in, keeps or respells. tfloom learn finds that out on a test server.")
	opts.Resource = "" // the draft may spell the name differently
	_, err = open(cmd, opts)
	return err
}

func addField(cmd *cobra.Command, opts generator.Options, flags scaffoldFlags) error {
	session, err := open(cmd, opts)
	if err != nil {
		return err
	}
	resources := slices.Collect(session.Newest().Resources())
	if len(resources) == 0 {
		return fmt.Errorf("%s is excluded, so it has no fields to add to", opts.Resource)
	}
	source, err := scaffold.OpenSource(cmd.Context(), opts.Root, resources[0].Product.Def, flags.from, flags.beta)
	if err != nil {
		return err
	}
	edit, err := scaffold.Field(source, resources[0], flags.field)
	if err != nil {
		return err
	}
	name := filepath.Base(edit.File)
	if err := output.Put(filepath.Dir(edit.File), []output.File{{Path: name, Data: edit.Data}}, []string{name}); err != nil {
		return err
	}
	cmd.Printf("added at %s:%d\n%s", edit.File, edit.Line, edit.Added)
	// Other resources may include the same field group.
	opts.Resource = ""
	_, err = open(cmd, opts)
	return err
}
