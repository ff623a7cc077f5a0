package cloud

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/fake/generic"
)

// File is one of the files in a product's fake/ folder. Its keys are the names of resources.
type File struct {
	Path string
	root yaml.Node
}

var (
	yamlLine   = regexp.MustCompile(`line (\d+): (.*)`)
	unknownKey = regexp.MustCompile(`field (\S+) not found in type .*`)
)

// ReadFile strictly decodes NAME.yaml or NAME.yml. A file that does not exist is empty.
func ReadFile[V any](project *api.Project, p *model.Product, name string) (map[string]V, *File, error) {
	stem := filepath.Join(project.Root, "products", p.Def.Folder, "fake", name)
	file := &File{Path: stem + ".yaml"}
	data, err := os.ReadFile(file.Path)
	if errors.Is(err, fs.ErrNotExist) {
		file.Path = stem + ".yml"
		data, err = os.ReadFile(file.Path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, file, nil
	} else if err != nil {
		return nil, nil, err
	}
	var byResource map[string]V
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := errors.Join(decoder.Decode(&byResource), yaml.Unmarshal(data, &file.root)); err != nil && !errors.Is(err, io.EOF) {
		if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
			return nil, nil, fmt.Errorf("%s:%s: %s", file.Path, match[1], unknownKey.ReplaceAllString(match[2], `unknown key "$1"`))
		}
		return nil, nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	var known []string
	for _, r := range p.Def.Resources {
		known = append(known, api.Pascal(r.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(byResource)) {
		if !slices.Contains(known, name) {
			return nil, nil, file.Errorf([]string{name}, "%s has no resource %q%s", p.Def.Name, name, api.Suggest(name, known))
		}
	}
	return byResource, file, nil
}

// Errorf returns an error at the line that a path of keys and list indexes leads to.
func (f *File) Errorf(path []string, format string, args ...any) error {
	node := f.root.Content[0]
	line := node.Line
	for _, step := range path {
		for i, child := range node.Content {
			if node.Kind == yaml.SequenceNode && fmt.Sprint(i) == step {
				node, line = child, child.Line
				break
			} else if node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == step {
				node, line = node.Content[i+1], child.Line
				break
			}
		}
	}
	return fmt.Errorf("%s:%d: %s", f.Path, line, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func loadQuirks(project *api.Project, p *model.Product) (generic.Quirks, error) {
	quirks, file, err := ReadFile[[]generic.Quirk](project, p, "quirks")
	for _, name := range slices.Sorted(maps.Keys(quirks)) {
		for i, quirk := range quirks[name] {
			if err := quirk.Check(); err != nil {
				return nil, file.Errorf([]string{name, fmt.Sprint(i)}, "%v", err)
			}
		}
	}
	return quirks, err
}
