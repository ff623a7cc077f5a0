package report

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
)

// inputs has the files of a root by path. A layer's are under overrides/ and its number.
type inputs struct {
	files map[string][]byte
	// folders has the products.
	folders map[string]bool
	err     error
}

func readInputs(opts api.Options) *inputs {
	in := &inputs{files: map[string][]byte{}, folders: map[string]bool{}}
	in.read(filepath.Join(opts.Root, "products"), "products")
	in.read(filepath.Join(opts.Root, "templates"), "templates")
	for i, layer := range append([]string{filepath.Join(opts.Root, "overrides")}, opts.Overrides...) {
		in.read(layer, "overrides"+strconv.Itoa(i))
	}
	for name := range in.files {
		if folder := ownerOf(name); folder != "" && isYAML(name) {
			in.folders[folder] = true
		}
	}
	return in
}

// read follows links, as the loader does. One that loops ends in an error.
func (in *inputs) read(dir, name string) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		in.err = err
	}
	for _, e := range entries {
		file, child := filepath.Join(dir, e.Name()), name+"/"+e.Name()
		// Of Magic Modules' own templates, only the samples are ever read.
		neverRead := e.Type().IsRegular() && strings.HasPrefix(child, "templates/terraform/") && sampleName(child) == ""
		if in.err != nil || strings.HasPrefix(e.Name(), ".") || neverRead {
			continue
		}
		mode := e.Type()
		if mode&fs.ModeSymlink != 0 {
			var info fs.FileInfo
			if info, in.err = os.Stat(file); in.err != nil {
				return
			}
			mode = info.Mode()
		}
		if mode.IsDir() {
			in.read(file, child)
		} else if mode.IsRegular() {
			in.files[child], in.err = os.ReadFile(file)
		}
	}
}

// productOf splits a path under products/ or a layer. The folder is "" for a file at the top.
func productOf(name string) (folder, rest string) {
	if folder, rest, inside := strings.Cut(strings.TrimPrefix(name, "products/"), "/"); inside {
		return folder, rest
	}
	return "", ""
}

func ownerOf(input string) (folder string) {
	if top, rest, _ := strings.Cut(input, "/"); top != "templates" {
		folder, _ = productOf(rest)
	}
	return folder
}

func isYAML(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".yaml" || ext == ".yml"
}

// sampleName returns the name by which a definition would refer to a file of HCL, or "".
func sampleName(name string) string {
	stem, isHCL := strings.CutSuffix(strings.TrimSuffix(path.Base(name), ".tmpl"), ".tf")
	if isHCL && (ownerOf(name) != "" || strings.HasPrefix(name, "templates/terraform/")) {
		return stem
	}
	return ""
}

// differingProducts returns the products to load on each side: those whose definitions or samples
// differ. It reports false if anything else differs.
func differingProducts(baseOpts, headOpts api.Options) (base, head []string, ok bool) {
	var before, after *inputs
	var reading errgroup.Group
	reading.Go(func() error {
		before = readInputs(baseOpts)
		return before.err
	})
	reading.Go(func() error {
		after = readInputs(headOpts)
		return after.err
	})
	if reading.Wait() != nil {
		return nil, nil, false
	}
	chosen := map[string]bool{}
	var samples [][]byte
	for _, sides := range [][2]*inputs{{before, after}, {after, before}} {
		for name, data := range sides[0].files {
			other, exists := sides[1].files[name]
			switch {
			case exists && bytes.Equal(data, other):
			case sampleName(name) != "":
				samples = append(samples, []byte(sampleName(name)))
			case isYAML(name) && ownerOf(name) != "":
				chosen[ownerOf(name)] = true
			default:
				return nil, nil, false
			}
		}
	}
	for name, data := range after.files {
		if isYAML(name) && (readsElsewhere(data) || slices.ContainsFunc(samples, func(sample []byte) bool { return bytes.Contains(data, sample) })) {
			chosen[ownerOf(name)] = true
		}
	}
	// No products would mean all, so each side needs one.
	for _, folder := range slices.Sorted(maps.Keys(after.folders)) {
		if before.folders[folder] && (len(before.among(chosen)) == 0 || len(after.among(chosen)) == 0) {
			chosen[folder] = true
		}
	}
	base, head = before.among(chosen), after.among(chosen)
	return base, head, len(base) > 0 && len(head) > 0
}

func (in *inputs) among(chosen map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(chosen)), func(folder string) bool { return !in.folders[folder] })
}

// readsElsewhere reports whether a definition may name a sample outside the folders that are compared.
func readsElsewhere(definition []byte) bool {
	for _, rest := range bytes.Split(definition, []byte("config_path:"))[1:] {
		if !bytes.HasPrefix(bytes.TrimLeft(rest, ` '"`), []byte("templates/terraform/")) {
			return true
		}
	}
	return false
}
