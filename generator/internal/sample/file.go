package sample

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
)

const maxSize = 1 << 20

var errTooLarge = errors.New("a sample may have at most 1 MiB")

// read returns the first file that a step has, and its HCL. Later layers come before earlier ones,
// and all of them before the root.
func read(project *api.Project, folder string, step *api.Step, label string, with values, diags *api.Diagnostics) (file, hcl string) {
	key, inLayer, inRoot := "config_path", []string{step.ConfigPath}, []string{step.ConfigPath}
	if step.ConfigPath == "" {
		plain := folder + "/examples/" + step.Name + ".tf"
		inRoot = []string{
			"products/" + plain,
			"templates/terraform/samples/services/" + folder + "/" + step.Name + ".tf.tmpl",
			"templates/terraform/examples/" + step.Name + ".tf.tmpl",
		}
		key, inLayer = "name", append([]string{plain}, inRoot...)
	}
	if written := cmp.Or(step.ConfigPath, step.Name); !filepath.IsLocal(written) {
		diags.Errorf(step.At(key), "the sample %q leads out of the root", written)
		return "", ""
	}
	for i, dir := range slices.Backward(append([]string{project.Root}, project.Layers...)) {
		paths := inLayer
		if i == 0 {
			paths = inRoot
		}
		for _, path := range paths {
			file = filepath.Join(dir, path)
			data, err := readInside(dir, path)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err == nil && strings.HasSuffix(path, ".tmpl") {
				data, err = expand(file, data, step.Name, label, with)
			} else if err == nil && len(with.inPlain) > 0 {
				data = replaceTexts(data, with.inPlain)
			}
			if err != nil {
				diags.Errorf(step.At(key), "cannot use the sample %s: %v", file, err)
				return "", ""
			}
			return file, strings.Trim(string(data), "\n") + "\n"
		}
	}
	return "", ""
}

// readInside refuses links that leave dir: a sample's text is published.
func readInside(dir, path string) ([]byte, error) {
	info, err := os.Stat(filepath.Join(dir, path))
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	} else if info.Size() > maxSize {
		return nil, errTooLarge
	}
	f, err := os.OpenInRoot(cmp.Or(dir, "."), path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // only read
	data, err := io.ReadAll(f)
	return api.Text(data), err
}
