package api

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Project is everything under one root.
type Project struct {
	Root string
	// Layers are the override folders, in the order they apply.
	Layers      []string
	Downstreams []*Downstream
	Products    []*Product
	// Hooks are the Go functions that the layers supply.
	Hooks []*Hook
}

// Options say what to load.
type Options struct {
	// Root holds products/ and, optionally, overrides/ and templates/.
	Root string
	// Overrides are more layers, applied after the root's overrides/.
	Overrides []string
	// Products limits loading to these folders. Empty means all.
	Products []string
}

// ErrUnknownProduct is in Load's error when Options.Products names no folder of the root or a layer.
var ErrUnknownProduct = errors.New("unknown product")

// Load reads, merges and validates a root. The error is for a root or option that is wrong as a
// whole; problems in files are diagnostics. A project with errors must not be resolved.
func Load(opts Options) (*Project, Diagnostics, error) {
	project := &Project{Root: opts.Root, Layers: opts.Overrides}
	base := filepath.Join(opts.Root, "products")
	if !isDir(base) {
		return nil, nil, fmt.Errorf("%s is not a folder; --root names the folder that holds products/", base)
	}
	for _, layer := range opts.Overrides {
		if !isDir(layer) {
			return nil, nil, fmt.Errorf("the overrides folder %s does not exist", layer)
		}
	}
	if own := filepath.Join(opts.Root, "overrides"); isDir(own) {
		project.Layers = append([]string{own}, opts.Overrides...)
	}
	dirs := []string{base}
	for _, layer := range project.Layers {
		// Magic Modules keeps its overrides in a products/ folder of their own.
		dirs = append(dirs, layer, filepath.Join(layer, "products"))
	}

	var diags Diagnostics
	folders, err := selectFolders(dirs, opts.Products)
	if err != nil {
		return nil, nil, err
	}
	project.Downstreams = loadDownstreams(dirs, &diags)
	project.Products = loadProducts(dirs, folders, &diags)
	project.Hooks = loadHooks(project.Layers, &diags)
	validate(project, &diags)
	return project, diags.Sorted(), nil
}

func selectFolders(dirs, wanted []string) ([]string, error) {
	var all []string
	for i, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
		for _, e := range entries {
			name := e.Name()
			if !strings.HasPrefix(name, ".") && (i == 0 || name != "products") && isDir(filepath.Join(dir, name)) {
				all = append(all, name)
			}
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if len(wanted) == 0 {
		return all, nil
	}
	var folders []string
	for _, name := range wanted {
		i := slices.IndexFunc(all, func(folder string) bool { return strings.EqualFold(folder, name) })
		if i < 0 {
			return nil, fmt.Errorf("%w %q%s", ErrUnknownProduct, name, Suggest(name, all))
		}
		folders = append(folders, all[i])
	}
	slices.Sort(folders)
	return slices.Compact(folders), nil
}

func loadDownstreams(dirs []string, diags *Diagnostics) []*Downstream {
	files := yamlFiles(dirs, "", diags)
	for stem, paths := range files {
		if stem != "downstreams" {
			diags.Warnf(Pos{paths[0], 1, 1}, "this file is not read: a definition belongs in a product's folder%s", Suggest(stem, []string{"downstreams"}))
		}
	}
	var list Downstreams
	if paths := files["downstreams"]; paths == nil {
		list.Downstreams = defaultDownstreams()
	} else if t := readLayers(paths, nil, diags); t != nil {
		t.decode(&list, diags)
	}
	for _, d := range list.Downstreams {
		d.applyDefaults()
	}
	return list.Downstreams
}

// loadProducts parses files in parallel: YAML parsing is most of the time that loading takes.
func loadProducts(dirs, folders []string, diags *Diagnostics) []*Product {
	var products []*Product
	var found []*Diagnostics
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	start := func(paths []string, groups map[string]*tree, into any) {
		own := new(Diagnostics)
		found = append(found, own)
		workers.Go(func() error {
			if t := readLayers(paths, groups, own); t != nil {
				t.decode(into, own)
			}
			return nil
		})
	}
	for _, folder := range folders {
		files := yamlFiles(dirs, folder, diags)
		if len(files) == 0 {
			continue
		}
		if files["product"] == nil {
			dir := filepath.Dir(files[slices.Min(slices.Collect(maps.Keys(files)))][0])
			diags.Errorf(Pos{filepath.Join(dir, "product.yaml"), 1, 1}, "the folder has definitions but no product.yaml%s", Suggest(folder, folders))
			continue
		}
		groups := map[string]*tree{}
		for stem, paths := range yamlFiles(dirs, filepath.Join(folder, "groups"), diags) {
			groups[stem] = readLayers(paths, nil, diags)
		}
		product := &Product{Folder: folder}
		products = append(products, product)
		for _, stem := range slices.Sorted(maps.Keys(files)) {
			if stem != "product" {
				product.Resources = append(product.Resources, &Resource{Stem: stem})
				start(files[stem], groups, product.Resources[len(product.Resources)-1])
			}
		}
		start(files["product"], nil, product)
	}
	_ = workers.Wait() // workers report through diagnostics
	for _, own := range found {
		*diags = append(*diags, *own...)
	}
	for _, p := range products {
		p.Provider = cmp.Or(p.Provider, DefaultProvider)
		p.Resources = slices.DeleteFunc(p.Resources, func(r *Resource) bool { return r.Pos.File == "" })
	}
	return products
}

// readLayers parses a file and lays its overrides over it. With groups, it expands includes too,
// before each patch, so that a patch can reach the fields of a group.
func readLayers(paths []string, groups map[string]*tree, diags *Diagnostics) *tree {
	t := readTree(paths[0], diags)
	if t == nil {
		return nil
	}
	in := includer{patcher: patcher{t, diags}, groups: groups}
	for i, path := range paths {
		if i > 0 {
			patch := readTree(path, diags)
			if patch == nil {
				return nil
			}
			t.root = in.merge(t.root, t.adopt(patch, patch.root), "")
		}
		if groups != nil {
			in.fields(t.root)
		}
	}
	return t
}

// yamlFiles finds the YAML files of one folder in each layer, by name without extension.
func yamlFiles(dirs []string, folder string, diags *Diagnostics) map[string][]string {
	files := map[string][]string{}
	for _, dir := range dirs {
		dir = filepath.Join(dir, folder)
		entries, err := os.ReadDir(dir)
		if err != nil && !os.IsNotExist(err) {
			diags.Errorf(Pos{dir, 1, 1}, "%v", err)
		}
		for _, e := range entries {
			ext := filepath.Ext(e.Name())
			if lower := strings.ToLower(ext); lower != ".yaml" && lower != ".yml" || strings.HasPrefix(e.Name(), ".") {
				continue
			}
			stem, path := strings.TrimSuffix(e.Name(), ext), filepath.Join(dir, e.Name())
			if n := len(files[stem]); n > 0 && filepath.Dir(files[stem][n-1]) == dir {
				diags.Errorf(Pos{path, 1, 1}, "%s has the same name; keep one of the two", files[stem][n-1])
				continue
			}
			files[stem] = append(files[stem], path)
		}
	}
	return files
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
