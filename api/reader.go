package api

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// The names, without extension, of the files that other packages give a meaning.
const (
	// AcknowledgementFile is in the root.
	AcknowledgementFile = "breaking-changes"
	// QuirksFile, ValuesFile and DifferencesFile are in a product's fake/ folder.
	QuirksFile      = "quirks"
	ValuesFile      = "values"
	DifferencesFile = "differences"
)

// reader finds and merges the files of a root and its layers.
type reader struct {
	// dirs are products/, and then the folders of the layers that mirror it.
	dirs []string
	// added counts the bytes that aliases, groups and overrides have added to all files.
	added atomic.Int64
}

func (r *reader) inLayer(path string) bool {
	return !strings.HasPrefix(path, r.dirs[0]+string(filepath.Separator))
}

// yamlStem returns a YAML file's name without its extension, or "" for any other file.
func yamlStem(name string) string {
	ext := filepath.Ext(name)
	if lower := strings.ToLower(ext); lower != ".yaml" && lower != ".yml" || strings.HasPrefix(name, ".") {
		return ""
	}
	return strings.TrimSuffix(name, ext)
}

// yamlFiles finds the YAML files of one folder in each layer, by name without extension.
func (r *reader) yamlFiles(folder string, diags *Diagnostics) map[string][]string {
	files := map[string][]string{}
	byLowerCase := map[string]string{}
	for _, dir := range r.dirs {
		dir = filepath.Join(dir, folder)
		entries, err := os.ReadDir(dir)
		if err != nil && !os.IsNotExist(err) {
			diags.Errorf(Pos{dir, 1, 1}, "%v", err)
		}
		for _, e := range entries {
			stem, path := yamlStem(e.Name()), filepath.Join(dir, e.Name())
			if stem == "" {
				continue
			}
			switch earlier := byLowerCase[strings.ToLower(stem)]; {
			case files[stem] != nil && filepath.Dir(earlier) == dir:
				diags.Errorf(Pos{path, 1, 1}, "%s has the same name; keep one of the two", earlier)
			case files[stem] == nil && earlier != "" && filepath.Dir(earlier) != dir:
				diags.Errorf(Pos{path, 1, 1}, "this file's name differs from that of %s only in case; rename it to %s to patch that file",
					earlier, filepath.Base(earlier))
			default:
				files[stem] = append(files[stem], path)
				byLowerCase[strings.ToLower(stem)] = path
			}
		}
	}
	return files
}

// definition reads a file and lays its overrides over it. It returns nil if one is empty or cannot be used.
func (r *reader) definition(paths []string, groups map[string]*group, diags *Diagnostics) *tree {
	var trees []*tree
	for _, path := range paths {
		t := readTree(path, &r.added, diags)
		if t != nil && t.root == nil {
			diags.Errorf(Pos{path, 1, 1}, "the file is empty")
		} else if t != nil {
			trees = append(trees, t)
		}
	}
	if len(trees) < len(paths) {
		return nil
	}
	return merged(trees, groups, diags)
}

// merged lays the later trees over the first. With groups, it expands includes too, before each
// patch, so that a patch can reach the fields of a group. It returns nil past a limit.
func merged(trees []*tree, groups map[string]*group, diags *Diagnostics) *tree {
	t := trees[0]
	in := includer{patcher: patcher{t, diags}, groups: groups}
	for i, layer := range trees {
		if i > 0 {
			patch := t.adopt(layer, layer.root, 0, cause{layer.pos(layer.root), "overrides"}, diags)
			if t.refused {
				return nil
			}
			t.root = in.merge(t.root, patch, "")
		}
		if groups != nil {
			in.fields(t.root, 0)
		}
		if t.refused {
			return nil
		}
	}
	return t
}

// ReadFakeFile reads a file in a product's fake/ folder, with its overrides. The file's keys are the
// names of resources, and V is what each holds. A file that is missing or empty gives an empty map.
func ReadFakeFile[V any](project *Project, p *Product, name string) (byResource map[string]V, diags Diagnostics) {
	r := &reader{dirs: project.dirs}
	var trees []*tree
	for _, path := range r.yamlFiles(filepath.Join(p.Folder, "fake"), &diags)[name] {
		if t := readTree(path, &r.added, &diags); t != nil && t.root != nil {
			trees = append(trees, t)
		}
	}
	if len(trees) == 0 || diags.HasErrors() {
		return nil, diags
	}
	t := merged(trees, nil, &diags)
	if t == nil {
		return nil, diags
	}
	if t.root.Kind != yaml.MappingNode {
		diags.Errorf(t.pos(t.root), "the file must hold the names of resources, but holds %s", describe(t.root))
	}
	var known []string
	for _, resource := range p.Resources {
		known = append(known, Pascal(resource.Name))
	}
	byResource = map[string]V{}
	for k, v := range pairs(t.root) {
		if !slices.Contains(known, k.Value) {
			diags.Errorf(t.pos(k), "%s has no resource %q%s", p.Name, k.Value, Suggest(k.Value, known))
		} else if !isNull(v) {
			var value V
			decoder{tree: t, diags: &diags}.value(v, reflect.ValueOf(&value).Elem(), &Key{Name: k.Value})
			byResource[k.Value] = value
		}
	}
	return byResource, diags
}

// ReadList reads the list of a syntax type in a folder's NAME.yaml and NAME.yml. A file that is
// missing or empty adds nothing to it.
func ReadList[T any](dir, name string) (list []*T, diags Diagnostics) {
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be read has failed to load before
	for _, e := range entries {
		if yamlStem(e.Name()) != name {
			continue
		}
		if t := readTree(filepath.Join(dir, e.Name()), new(atomic.Int64), &diags); t != nil && t.root != nil {
			var more []*T
			decoder{tree: t, diags: &diags}.list(t.root, reflect.ValueOf(&more).Elem(), &Key{Name: "the file"})
			list = append(list, more...)
		}
	}
	return list, diags
}
