package scaffold

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
)

// starter has the files of a new repository, each with its template. Those marked optional are
// left alone if the folder already has them.
var starter = []struct {
	path, template string
	optional       bool
}{
	{"README.md", "README.md", true},
	{".gitignore", "gitignore", true},
	{".github/workflows/tfloom.yml", "workflow.yml", false},
	{"products/downstreams.yaml", "downstreams.yaml", false},
	{"products/store/product.yaml", "product.yaml", false},
	{"products/store/Widget.yaml", "Widget.yaml", false},
	{"products/store/examples/widget_basic.tf", "widget_basic.tf", false},
}

// Init starts a repository for terraform-provider-NAME in dir, and returns the files that it wrote.
// source is NAME, or the provider's source address: NAMESPACE/NAME or HOST/NAMESPACE/NAME.
func Init(dir, source string) (written []string, err error) {
	namespace, name := path.Split(source)
	name = strings.TrimPrefix(name, "terraform-provider-")
	if err := api.CheckProviderName(name); err != nil {
		return nil, err
	}
	if namespace != "" {
		namespace = strings.TrimSuffix(namespace, "/")
		if err := api.CheckNamespace(namespace); err != nil {
			return nil, err
		}
	}
	view := map[string]string{
		"Name": name, "Env": strings.ToUpper(name),
		"Namespace": namespace, "Source": cmp.Or(namespace, api.PlaceholderNamespace) + "/" + name,
	}
	templates := target.NewTemplates(dir)
	var files []output.File
	for _, f := range starter {
		if _, err := os.Lstat(filepath.Join(dir, f.path)); f.optional && !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		file, err := templates.Render(f.path, "init/"+f.template+".tmpl", view)
		if err != nil {
			return nil, err
		}
		files, written = append(files, file), append(written, f.path)
	}
	return written, output.Put(dir, files, nil)
}
