package target

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates"
)

// Templates reads the embedded templates and runtime. A file under the root's templates/ replaces
// the embedded one of the same name.
type Templates struct {
	dir string
	// checkout is true if the root is a checkout of tfloom, and foreign if its files also fit another generator.
	checkout, foreign bool
	parsed            sync.Map // name to func() (*parsed, error)
}

// NewTemplates returns the templates of a root.
func NewTemplates(root string) *Templates {
	t := &Templates{dir: filepath.Join(root, "templates")}
	if marker, err := os.ReadFile(filepath.Join(t.dir, "templates.go")); err == nil {
		t.checkout = true
		t.foreign = !bytes.Contains(api.Text(marker), fmt.Appendf(nil, "\nconst Interface = %d\n", templates.Interface))
	}
	return t
}

// Foreign reports whether the root is a checkout of tfloom with another templates.Interface. Its
// files are then passed over for the embedded ones.
func (t *Templates) Foreign() bool { return t.foreign }

// Read returns a file, and whether the root has changed it.
func (t *Templates) Read(name string) (data []byte, custom bool, err error) {
	embedded, embeddedErr := templates.FS.ReadFile(name)
	if t.foreign {
		return embedded, false, embeddedErr
	}
	data, err = os.ReadFile(filepath.Join(t.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return embedded, false, embeddedErr
	}
	data = api.Text(data)
	return data, !bytes.Equal(data, embedded), err
}

// List returns the names of the files in a folder.
func (t *Templates) List(folder string) []string {
	embedded, _ := templates.FS.ReadDir(folder) // either side may lack the folder
	own, _ := os.ReadDir(filepath.Join(t.dir, folder))
	if t.foreign {
		own = nil
	} else if t.checkout {
		embedded = nil // a checkout has every file, and may have removed some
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

// Sources returns the templates and the runtime that the root stands for, by name, even if it is foreign.
func (t *Templates) Sources() (map[string][]byte, error) {
	layers := []fs.FS{templates.FS, os.DirFS(t.dir)}
	if t.checkout {
		layers = layers[1:]
	}
	sources := map[string][]byte{}
	for _, layer := range layers {
		for _, folder := range builtInFolders() {
			for _, name := range filesUnder(layer, folder) {
				data, err := fs.ReadFile(layer, name)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", t.dir, err)
				}
				sources[name] = api.Text(data)
			}
		}
	}
	return sources, nil
}

func builtInFolders() []string {
	folders, _ := fs.Glob(templates.FS, "*") // the pattern is valid
	return folders
}

// filesUnder lists the files in a folder and below it, but for hidden ones and those of tests.
func filesUnder(fsys fs.FS, folder string) (names []string) {
	// A folder that is missing or cannot be read has no files to list.
	_ = fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") && name != "."
		ignored := hidden || entry.Name() == "testdata" || strings.HasSuffix(name, "_test.go")
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if !ignored && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}
