package target

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"golang.org/x/tools/imports"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/templates"
)

// Templates reads the embedded templates and runtime. A file under the root's templates/ replaces
// the embedded one of the same name.
type Templates struct {
	dir    string
	parsed sync.Map // name to func() (*parsed, error)
}

type parsed struct {
	*template.Template
	custom bool
}

// NewTemplates returns the templates of a root.
func NewTemplates(root string) *Templates { return &Templates{dir: filepath.Join(root, "templates")} }

// Read returns a file, and whether the root has changed it.
func (t *Templates) Read(name string) (data []byte, custom bool, err error) {
	embedded, embeddedErr := templates.FS.ReadFile(name)
	data, err = os.ReadFile(filepath.Join(t.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return embedded, false, embeddedErr
	}
	data = api.Text(data)
	return data, !bytes.Equal(data, embedded), err
}

// List returns the names of the files in a folder. A checkout of tfloom has them all, at a commit of
// its own, so embedded ones must not join them.
func (t *Templates) List(folder string) []string {
	embedded, _ := templates.FS.ReadDir(folder) // either side may lack the folder
	own, _ := os.ReadDir(filepath.Join(t.dir, folder))
	if _, err := os.Stat(filepath.Join(t.dir, "templates.go")); err == nil {
		embedded = nil
	}
	var names []string
	for _, e := range append(embedded, own...) {
		if !e.IsDir() && !strings.HasPrefix(e.Name(), ".") {
			names = append(names, e.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var funcs = template.FuncMap{"quote": strconv.Quote, "join": strings.Join}

func (t *Templates) parse(name string) (*parsed, error) {
	once, _ := t.parsed.LoadOrStore(name, sync.OnceValues(func() (*parsed, error) {
		data, custom, err := t.Read(name)
		if err != nil {
			return nil, err
		}
		tmpl, err := template.New(filepath.Join(t.dir, name)).Funcs(funcs).Option("missingkey=error").Parse(string(data))
		return &parsed{tmpl, custom}, err
	}))
	return once.(func() (*parsed, error))()
}

// Render lays out a view as the file at path. The embedded templates give gofmt-clean Go as they
// are, which tests check; Go from a root's own template is formatted.
func (t *Templates) Render(path, name string, view any) (output.File, error) {
	tmpl, err := t.parse(name)
	if err != nil {
		return output.File{}, err
	}
	var out bytes.Buffer
	if err := tmpl.Execute(&out, view); err != nil {
		return output.File{}, err
	}
	file := output.File{Path: path, Data: out.Bytes()}
	if tmpl.custom && strings.HasSuffix(path, ".go") {
		if file.Data, err = FormatGo(path, file.Data); err != nil {
			return output.File{}, fmt.Errorf("%s gives invalid Go: %w", tmpl.Name(), err)
		}
	}
	return file, nil
}

// FormatGo formats source and sorts its imports, without resolving them: that reads the disk.
func FormatGo(path string, source []byte) ([]byte, error) {
	return imports.Process(path, source, &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
}
