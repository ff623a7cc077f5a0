// Package baseline turns the value of --base, a git ref or another root, into a root on disk. It
// only reads the repository: the working tree and the index stay as they are.
package baseline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
)

// Base is the root to compare with.
type Base struct {
	// Options load it. A layer of overrides that the base has a version of is that version.
	api.Options
	temp string
}

// Open finds the base of the root that opts load. The caller must close it.
func Open(ctx context.Context, opts api.Options, base string) (*Base, error) {
	if base == "" {
		return nil, errors.New("--base must name a git ref, such as origin/main, or a folder that holds products/")
	}
	if isDir(filepath.Join(base, "products")) {
		return openFolder(opts, base), nil
	}
	repo, err := findRepository(ctx, opts.Root)
	if err == nil {
		err = repo.list(ctx, base)
	}
	if err != nil {
		if isDir(base) {
			return nil, fmt.Errorf("--base %s: the folder holds no products/, and %w", base, err)
		}
		return nil, fmt.Errorf("--base %s: there is no such folder, and %w", base, err)
	}
	b := &Base{Options: opts}
	if b.temp, err = os.MkdirTemp("", "tfloom-base-"); err != nil {
		return nil, err
	}
	if err := b.fill(ctx, repo); err != nil {
		b.Close()
		return nil, fmt.Errorf("--base %s: %w", base, err)
	}
	return b, nil
}

func openFolder(opts api.Options, dir string) *Base {
	b := &Base{Options: opts}
	b.Root = dir
	b.moveLayers(opts.Root, dir)
	return b
}

func (b *Base) fill(ctx context.Context, repo *repository) error {
	root, _ := inside(repo.top, b.Root)
	folders := []string{path.Join(root, "products"), path.Join(root, "overrides"), path.Join(root, "templates")}
	for _, layer := range b.Overrides {
		if rel, ok := inside(repo.top, layer); ok {
			folders = append(folders, rel)
		}
	}
	// Samples and API descriptions may be anywhere under the root.
	endings := []string{".tf", ".tf.tmpl", ".json", ".yaml", ".yml"}
	// A commit of tfloom itself brings its generator, which alone can write code for its runtime.
	if slices.ContainsFunc(repo.entries, func(e entry) bool { return e.path == path.Join(root, "templates/templates.go") }) {
		endings = append(endings, ".go", "go.mod", "go.sum")
	}
	err := repo.extract(ctx, b.temp, func(file string) bool {
		named := slices.ContainsFunc(endings, func(ext string) bool { return strings.HasSuffix(file, ext) })
		return named && under(file, root) || slices.ContainsFunc(folders, func(folder string) bool { return under(file, folder) })
	})
	if err != nil {
		return err
	}
	b.Root = filepath.Join(b.temp, root)
	if !isDir(filepath.Join(b.Root, "products")) {
		return fmt.Errorf("that commit has no %s/", folders[0])
	}
	b.moveLayers(repo.top, b.temp)
	return nil
}

// moveLayers takes each layer under from at the same place under to. One that is not there is new.
func (b *Base) moveLayers(from, to string) {
	var layers []string
	for _, layer := range b.Overrides {
		if rel, ok := inside(from, layer); !ok {
			layers = append(layers, layer)
		} else if moved := filepath.Join(to, rel); isDir(moved) {
			layers = append(layers, moved)
		}
	}
	b.Overrides = layers
}

// Close removes the files that were taken from git.
func (b *Base) Close() {
	if b.temp != "" {
		_ = os.RemoveAll(b.temp) // what stays behind is in the system's temporary folder
	}
}

// inside returns the path of dir under top, with forward slashes.
func inside(top, dir string) (string, bool) {
	rel, err := filepath.Rel(physical(top), physical(dir))
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

func physical(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

func under(file, folder string) bool {
	rest, ok := strings.CutPrefix(file, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/')
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
