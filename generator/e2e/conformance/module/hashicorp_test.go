//go:build conformance

// Package module_test checks the modules and the AWS provider against software from elsewhere:
// HashiCorp's providers, tflint and moto.
package module_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

var modules = []struct {
	downstream, provider, variable string
	// newest is the most fields that HashiCorp's release may lack, and variants how many are GA.
	newest, variants int
}{
	{"terraform-google-kubernetes-engine", "google", "TFLOOM_GOOGLE_PROVIDER", 40, 4},
	{"terraform-aws-eks", "aws", "TFLOOM_AWS_PROVIDER", 0, 1},
}

func TestModulesValidateWithHashiCorpsProviders(t *testing.T) {
	for _, m := range modules {
		t.Run(m.provider, func(t *testing.T) {
			t.Parallel()
			if os.Getenv(m.variable) == "" {
				t.Fatalf("%s must name the folder that holds HashiCorp's %s provider", m.variable, m.provider)
			}
			tf := rig.NewTerraform(t, map[string]string{m.provider: os.Getenv(m.variable)})
			session, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Repo()}, Downstreams: []string{m.downstream}})
			rig.Must(t, err)
			d := session.Downstreams[0]
			theirs := schemas(t, tf, m.provider)
			for r := range session.Model(d).Resources() {
				if m.provider == "aws" {
					wantComplete(t, r.Fields, theirs[r.Type].Block)
				}
			}
			if newer := excludeNewer(d.Module, session.Model(d), theirs); len(newer) > m.newest {
				t.Errorf("HashiCorp's provider lacks too many fields: %v", newer)
			} else {
				t.Logf("%d fields are newer than HashiCorp's provider: %v", len(newer), newer)
			}
			files, err := session.Render(d, nil)
			rig.Must(t, err)

			// One configuration calls every GA example, and so every GA variant.
			texts, config := map[string]string{}, ""
			for _, f := range files {
				texts[f.Path] = string(f.Data)
				if dir, name := filepath.Split(filepath.Dir(f.Path)); dir == "examples/" && !strings.HasPrefix(name, "beta-") {
					config += fmt.Sprintf("module %q { source = \"./generated/examples/%[1]s\" }\n", name)
				}
			}
			if got := strings.Count(config, "\n"); got != m.variants {
				t.Fatalf("%d variants are GA, and should be %d", got, m.variants)
			}
			rig.Must(t, os.CopyFS(filepath.Join(tf.Dir, "generated"), os.DirFS(rig.Root(t, texts))))
			tf.Config(config).Run("get")
			tf.Run("validate")
		})
	}
}

func schemas(t *testing.T, tf *rig.Terraform, provider string) map[string]*tfjson.Schema {
	tf.Config(fmt.Sprintf("provider %q {}", provider))
	cmd, err := tf.Command(t.Context(), "providers", "schema", "-json")
	rig.Must(t, err)
	out, err := cmd.Output()
	rig.Must(t, err)
	var all tfjson.ProviderSchemas
	rig.Must(t, json.Unmarshal(out, &all))
	for _, schema := range all.Schemas {
		return schema.ResourceSchemas
	}
	t.Fatal("Terraform printed no schema")
	return nil
}

// excludeNewer leaves out of a module the fields that another provider's schemas lack, and lists them.
func excludeNewer(def *api.Module, ours *model.Model, theirs map[string]*tfjson.Schema) (all []string) {
	for _, res := range def.Resources {
		for r := range ours.Resources() {
			if r.Type != res.Type {
				continue
			}
			for _, path := range lacking(r.Fields, theirs[r.Type].Block) {
				if !slices.ContainsFunc(res.Exclude, func(gone string) bool { return strings.HasPrefix(path+".", gone+".") }) {
					res.Exclude, all = append(res.Exclude, path), append(all, res.Name+"."+path)
				}
			}
		}
	}
	return all
}

// lacking lists the fields that can be set in our provider and not in a block of theirs.
func lacking(fields []*model.Field, block *tfjson.SchemaBlock) (paths []string) {
	for _, f := range fields {
		switch attribute, nested := block.Attributes[f.Name], block.NestedBlocks[f.Name]; {
		case f.Output:
		case nested != nil && f.Kind > mapping.List:
			paths = append(paths, lacking(f.Children, nested.Block)...)
		case nested == nil && (attribute == nil || !attribute.Optional && !attribute.Required):
			paths = append(paths, f.Path())
		}
	}
	return paths
}

// wantComplete checks that we have every attribute and block of theirs.
func wantComplete(t *testing.T, fields []*model.Field, block *tfjson.SchemaBlock) {
	for name := range block.Attributes {
		if name != "id" && model.Named(fields, name) == nil {
			t.Errorf("the attribute %s is missing", name)
		}
	}
	for name, nested := range block.NestedBlocks {
		if f := model.Named(fields, name); f != nil {
			wantComplete(t, f.Children, nested.Block)
		} else if name != "timeouts" {
			t.Errorf("the block %s is missing", name)
		}
	}
}

func TestModulesPassTFLint(t *testing.T) {
	t.Parallel()
	for _, m := range modules {
		cmd := exec.CommandContext(t.Context(), "tflint", "--recursive", "--no-color")
		cmd.Dir = rig.Generate(t, rig.Repo(), m.downstream)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("tflint in %s: %v\n%s", m.downstream, err, out)
		}
	}
}
