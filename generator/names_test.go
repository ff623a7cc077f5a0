package generator_test

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/output"
)

const withIAM = "iam_policy: {parent_resource_attribute: thing}\n"

// shop returns a product whose definitions each have a name, more keys and a sample.
func shop(folder string, definitions ...[2]string) map[string]string {
	dir := "products/" + folder + "/"
	files := map[string]string{
		dir + "product.yaml":      "name: Shop\nversions: [{name: ga, base_url: 'https://shop.example.com/'}]",
		dir + "examples/basic.tf": "locals {}",
	}
	for i, def := range definitions {
		files[fmt.Sprint(dir, i, ".yaml")] = "name: " + def[0] + "\n" + def[1] + `
description: D.
base_url: projects/{{project}}/things
samples: [{name: basic}]
properties: [{name: name, type: String, description: D., required: true}]`
	}
	return files
}

// render gives the files of a root's provider and converter, each under its downstream's name.
func render(t *testing.T, root map[string]string) (files []output.File, err error) {
	session, err := generator.Open(generator.Options{
		Options:     api.Options{Root: rig.Root(t, root)},
		Downstreams: []string{"terraform-provider-google", "terraform-google-conversion"},
	})
	rig.Must(t, err)
	if session.Diagnostics.HasErrors() {
		return nil, fmt.Errorf("%v", session.Diagnostics)
	}
	for _, d := range session.Downstreams {
		rendered, err := session.Render(d, nil)
		if err != nil {
			return nil, err
		}
		for _, file := range rendered {
			file.Path = d.Name + "/" + file.Path
			files = append(files, file)
		}
	}
	return files, nil
}

// clashes lists what would keep files from being written on any disk, or built for any system.
func clashes(t *testing.T, files []output.File) (found []string) {
	seen := map[string]bool{}
	once := func(name string) {
		if seen[name] {
			found = append(found, name+" is repeated")
		}
		seen[name] = true
	}
	anySystem := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	for _, file := range files {
		once(strings.ToLower(file.Path))
		if err := module.CheckFilePath(file.Path); err != nil {
			found = append(found, err.Error())
		}
		dir, name := path.Split(file.Path)
		if path.Ext(name) != ".go" || strings.Contains(dir, "/runtime/") {
			continue
		}
		built, _ := anySystem.MatchFile(dir, name)
		if !built || strings.Contains(dir, "/services/") && strings.HasSuffix(name, "_test.go") {
			found = append(found, file.Path+" is not always built")
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), name, file.Data, parser.SkipObjectResolution)
		rig.Must(t, err)
		for _, declared := range declarations(parsed) {
			once(dir + " " + declared)
		}
	}
	return found
}

func declarations(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			names = append(names, node.Name.Name)
			return false
		case *ast.ValueSpec:
			names = append(names, node.Names[0].Name)
			return false
		}
		return true
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "init" })
}

func TestNamesThatAreAlike(t *testing.T) {
	const iamOnly = "exclude_resource: true\nlegacy_name: google_shop_cart\n"
	for name, c := range map[string]struct {
		root map[string]string
		// refusal is empty for a root that must generate.
		refusal string
	}{
		"IAM apart from its resource": {root: shop("shop", [2]string{"Cart"}, [2]string{"Access", iamOnly + withIAM}, [2]string{"CartIam"})},
		"definitions that give nothing": {root: shop("shop",
			[2]string{"A", iamOnly + "iam_policy: {exclude: true}"}, [2]string{"B", iamOnly + "iam_policy: {exclude: true}"})},
		"an underscore before a digit": {root: shop("shop", [2]string{"Disk2"}, [2]string{"Old", "legacy_name: google_shop_disk_2"})},
		"Go's suffixes":                {root: shop("linux", [2]string{"LoadTest", withIAM}, [2]string{"ImageLinux"}, [2]string{"Arm"})},
		"a device as a folder":         {root: shop("aux", [2]string{"Cart"})},

		"another case":    {shop("shop", [2]string{"IPRange"}, [2]string{"Iprange"}), "1.yaml:1:1: error: the resource name Iprange is already taken at"},
		"one page":        {shop("shop", [2]string{"Cart"}, [2]string{"Old", "legacy_name: shop_cart"}), "1.yaml:1:1: error: the page shop_cart.md is already taken at"},
		"an IAM type":     {shop("shop", [2]string{"Cart", withIAM}, [2]string{"CartIamMember"}), "google_shop_cart_iam_member, is already taken at"},
		"a device's page": {shop("shop", [2]string{"Cart", "legacy_name: google_con"}), "con.md, which cannot be a file's name"},
	} {
		t.Run(name, func(t *testing.T) {
			files, err := render(t, c.root)
			if c.refusal == "" {
				rig.Must(t, err)
				rig.Equal(t, "the clashes", []string(nil), clashes(t, files))
			} else if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("got %v, want %q", err, c.refusal)
			}
		})
	}
}

// Whatever definitions are called, they are either refused at a line or kept apart.
func TestRandomNamesNeverClash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	name := func() string {
		return pick("Cart", "CART") + pick("", "_", "2", "_2") + pick("", "Iam", "Examples", "Test", "Linux", "Resource")
	}
	generated := 0
	for range 60 {
		var definitions [][2]string
		for range 4 {
			legacy := "legacy_name: " + pick("google_shop_", "shop_") + api.Snake(name()) + "\n"
			definitions = append(definitions, [2]string{name(), pick("", legacy) + pick("", withIAM, withIAM+"exclude_resource: true")})
		}
		files, err := render(t, shop(pick("shop", "Com1", "load_test", "main", "go", "1"), definitions...))
		if err != nil && !strings.Contains(err.Error(), "is already taken at") {
			t.Fatal(err)
		}
		if err == nil {
			generated++
			rig.Equal(t, fmt.Sprint("the clashes of ", definitions), []string(nil), clashes(t, files))
		}
	}
	if generated < 20 {
		t.Errorf("only %d roots were generated", generated)
	}
}

func TestNamesOfHookFiles(t *testing.T) {
	withHooks := func(hooks map[string]string) map[string]string {
		root := shop("shop", [2]string{"Cart", "custom_code: {encoder: Encode, decoder: Decode}"})
		for name, function := range hooks {
			root["overrides/"+name] = "package p\nfunc " + function + "(*Scope, Object) (Object, error) { return nil, nil }"
		}
		return root
	}

	files, err := render(t, withHooks(map[string]string{"shop/maintenance_windows.go": "Encode", "shop/_draft.go": "Decode"}))
	rig.Must(t, err)
	rig.Equal(t, "the clashes", []string(nil), clashes(t, files))

	files, err = render(t, withHooks(map[string]string{"shop/a_linux.go": "Encode", "shop/a_windows.go": "Encode", "shop/b.go": "Decode"}))
	rig.Must(t, err)
	if !slices.ContainsFunc(files, func(file output.File) bool { return path.Base(file.Path) == "a_linux.go" }) {
		t.Error("the files of a hook that is written for each system must keep their names")
	}

	_, err = render(t, withHooks(map[string]string{"my-hooks/a.go": "Encode", "myhooks/a.go": "Decode"}))
	if err == nil || !strings.Contains(err.Error(), "would both be the Go package myhooks") {
		t.Errorf("two folders that give one package: got %v", err)
	}
}
