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
	"gopkg.in/yaml.v3"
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
	// Unread warns of each file that looks meant for tfloom and has no effect.
	Unread Diagnostics

	// dirs are the folders that hold products' folders: products/, and then those of the layers.
	dirs []string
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
	r := &reader{dirs: dirs}
	project.dirs = dirs
	project.Downstreams = r.downstreams(&diags)
	project.Products = r.products(folders, &diags)
	project.Hooks = loadHooks(project.Layers, &diags)
	project.Unread = findUnread(project, folders, !diags.HasErrors())
	validate(project, &diags)
	return project, append(diags, project.Unread...).Sorted(), nil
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

func (r *reader) downstreams(diags *Diagnostics) []*Downstream {
	var list Downstreams
	if paths := r.yamlFiles("", diags)["downstreams"]; paths == nil {
		list.Downstreams = defaultDownstreams()
	} else if t := r.definition(paths, nil, diags); t != nil {
		t.decode(&list, diags)
	}
	for _, d := range list.Downstreams {
		d.applyDefaults()
	}
	return list.Downstreams
}

// products parses files in parallel: YAML parsing is most of the time that loading takes.
func (r *reader) products(folders []string, diags *Diagnostics) []*Product {
	var products []*Product
	var found []*Diagnostics
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	start := func(load func(*Diagnostics)) {
		own := new(Diagnostics)
		found = append(found, own)
		workers.Go(func() error {
			load(own)
			return nil
		})
	}
	for _, folder := range folders {
		files := r.yamlFiles(folder, diags)
		if len(files) == 0 || !r.isProduct(folder, files, folders, diags) {
			continue
		}
		product := &Product{Folder: folder, groups: map[string]*group{}}
		products = append(products, product)
		for stem, paths := range r.yamlFiles(filepath.Join(folder, "groups"), diags) {
			product.groups[stem] = &group{tree: r.definition(paths, nil, diags)}
		}
		stems := slices.Sorted(maps.Keys(files))
		for _, stem := range stems {
			if stem == "product" {
				continue
			}
			resource := &Resource{Stem: stem}
			product.Resources = append(product.Resources, resource)
			start(func(own *Diagnostics) {
				t := r.definition(files[stem], product.groups, own)
				if t != nil && !r.patchesNothing(t, stem, stems, own) {
					t.decode(resource, own)
				}
			})
		}
		start(func(own *Diagnostics) {
			if t := r.definition(files["product"], nil, own); t != nil {
				t.decode(product, own)
			}
		})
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

// isProduct reports a folder whose files belong to no product.
func (r *reader) isProduct(folder string, files map[string][]string, folders []string, diags *Diagnostics) bool {
	first := files[slices.Min(slices.Collect(maps.Keys(files)))][0]
	for _, other := range folders {
		if other != folder && strings.EqualFold(other, folder) && r.inLayer(first) && isDir(filepath.Join(r.dirs[0], other)) {
			diags.Errorf(Pos{first, 1, 1}, "the folder %s differs from the product's only in case; rename it to %s", folder, other)
			return false
		}
	}
	if files["product"] == nil {
		pos := Pos{filepath.Join(filepath.Dir(first), "product.yaml"), 1, 1}
		diags.Errorf(pos, "the folder has definitions but no product.yaml%s", Suggest(folder, folders))
		return false
	}
	return true
}

// patchesNothing reports an override that has no file beneath it, and is not a whole resource either.
func (r *reader) patchesNothing(t *tree, stem string, stems []string, diags *Diagnostics) bool {
	if !r.inLayer(t.file) || t.root.Kind != yaml.MappingNode || keyIndex(t.root, "name") >= 0 {
		return false
	}
	diags.Errorf(Pos{t.file, 1, 1}, "the patch matches nothing: the product has no %s.yaml (a new resource needs a name)%s",
		stem, Suggest(stem, stems))
	return true
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
