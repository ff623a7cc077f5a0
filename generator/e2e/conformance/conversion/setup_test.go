//go:build conformance

package conversion

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const project, ancestry = "foobar", "organization/12345/folder/67890"

func glob(t *testing.T, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(rig.Shared(t, "conversion"), pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

// render fills a file's placeholders with upstream's defaults.
func render(t *testing.T, path string) []byte {
	tmpl, err := template.ParseFiles(path)
	rig.Must(t, err)
	var out bytes.Buffer
	rig.Must(t, tmpl.Execute(&out, map[string]any{"Ancestry": ancestry, "OrgID": "12345", "Provider": map[string]string{"project": project, "version": "7.5.0"}}))
	return out.Bytes()
}

// side is a converter with the model that it was made from.
type side struct {
	*rig.Converter
	shipped   bool
	resources map[string]*model.Resource
	// missing has the hooks that a resource needs and is converted without.
	missing map[string][]*model.Hook
}

func open(t *testing.T, root string) (*side, []generator.Unported) {
	session, err := generator.Open(generator.Options{Options: api.Options{Root: root}, Downstreams: []string{"terraform-google-conversion"}})
	rig.Must(t, err)
	s := &side{resources: map[string]*model.Resource{}, missing: map[string][]*model.Hook{}}
	for r := range session.Model(session.Downstreams[0]).Resources() {
		if !r.IAMOnly {
			s.resources[r.Type] = r
		}
	}
	return s, session.Unported(session.Downstreams[0])
}

func shipped(t *testing.T) *side {
	s, _ := open(t, rig.Repo())
	s.Converter, s.shipped = rig.NewConverter(t, rig.Repo()), true
	return s
}

// corpus returns a converter for Magic Modules' definitions of the resources in the cases. One that
// needs a hook which nothing supplies has the hook's line taken out, so that the rest of it can be
// compared.
func corpus(t *testing.T) *side {
	used := map[string]bool{}
	for _, path := range glob(t, "*/generated/*.tf") {
		for _, match := range regexp.MustCompile(`(?m)^resource "(\w+)"`).FindAllSubmatch(render(t, path), -1) {
			used[string(match[1])] = true
		}
	}
	root, source := t.TempDir(), rig.Shared(t, "corpus")
	whole, _ := open(t, source)
	var folders []string
	for name := range used {
		if r := whole.resources[name]; r != nil && !slices.Contains(folders, r.Product.Def.Folder) {
			folders = append(folders, r.Product.Def.Folder)
		}
	}
	for _, folder := range folders {
		rig.Must(t, os.CopyFS(filepath.Join(root, "products", folder), os.DirFS(filepath.Join(source, "products", folder))))
		// The repository's overrides for a product that it does not ship are ports for the corpus.
		ports := filepath.Join(rig.Repo(), "overrides", folder)
		if exists(ports) && !exists(filepath.Join(rig.Repo(), "products", folder)) {
			rig.Must(t, os.CopyFS(filepath.Join(root, "overrides", folder), os.DirFS(ports)))
		}
	}
	s, unported := open(t, root)
	for _, u := range unported {
		if !used[u.Resource.Type] {
			continue
		}
		s.missing[u.Resource.Type] = u.Hooks
		path := filepath.Join(root, u.Resource.File)
		data, err := os.ReadFile(path)
		rig.Must(t, err)
		lines := strings.Split(string(data), "\n")
		for _, hook := range u.Hooks {
			lines[hook.Pos.Line-1] = ""
		}
		rig.Must(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o666))
	}
	s.Converter = rig.NewConverter(t, root)
	return s
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// theirs returns a workspace with HashiCorp's provider. Nothing answers its requests.
func theirs(t *testing.T) *rig.Terraform {
	dir := os.Getenv("TFLOOM_GOOGLE_PROVIDER")
	if dir == "" {
		t.Fatal("TFLOOM_GOOGLE_PROVIDER must name the folder that holds HashiCorp's Google provider")
	}
	return rig.NewTerraform(t, map[string]string{"google": dir}, "GOOGLE_OAUTH_ACCESS_TOKEN=dummy-token", "GOOGLE_PROJECT="+project)
}

// planAll plans some configurations in one run, each as a module named after its file.
func planAll(t *testing.T, paths []string) []byte {
	tf := theirs(t)
	var calls strings.Builder
	for _, path := range paths {
		file, diags := hclwrite.ParseConfig(render(t, path), path, hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		for _, block := range file.Body().Blocks() {
			if block.Body().RemoveAttribute("provider"); block.Type() == "terraform" || block.Type() == "provider" {
				file.Body().RemoveBlock(block)
			}
		}
		name := stem(path)
		rig.Must(t, os.Mkdir(filepath.Join(tf.Dir, name), 0o777))
		rig.Must(t, tf.Write(filepath.Join(name, "main.tf"), string(file.Bytes())))
		calls.WriteString("module \"" + name + "\" {\n  source = \"./" + name + "\"\n}\n")
	}
	tf.Config(calls.String()).Run("get")
	return tf.PlanJSON()
}

func stem(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name
}
