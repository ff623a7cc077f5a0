package learn

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
)

// Write puts the findings in the resource's definition and its product's quirks, and returns the paths of the
// files that it has changed. check loads the root again. If that fails, the files are put back.
func (r *Result) Write(root string, check func() error) (changed []string, err error) {
	definition, err := r.editDefinition()
	if err != nil {
		return nil, err
	}
	quirks, err := readText(quirksPath(root, r.Resource.Product.Def))
	if err != nil {
		return nil, err
	}
	if err := writeQuirks(quirks, r.Resource.Name, r.quirks.lines(), r.tried); err != nil {
		return nil, err
	}
	files := slices.DeleteFunc([]*text{definition, quirks}, func(t *text) bool { return bytes.Equal(t.before, t.after()) })
	for i, file := range files {
		if err = put(file.path, file.after()); err != nil {
			return nil, errors.Join(err, restore(files[:i]))
		}
		changed = append(changed, file.path)
	}
	if err := check(); err != nil && len(files) > 0 {
		return nil, errors.Join(fmt.Errorf("the keys do not fit the definition, so none was written:\n%w", err), restore(files))
	}
	return changed, nil
}

// tried reports whether this run would have found a quirk at a path, if the server still had it.
func (r *Result) tried(path string) bool {
	return slices.ContainsFunc(r.triedFields, func(f *model.Field) bool { return readPath(f) == path })
}

func quirksPath(root string, p *api.Product) string {
	stem := filepath.Join(root, "products", p.Folder, "fake", api.QuirksFile)
	if _, err := os.Stat(stem + ".yml"); err == nil {
		return stem + ".yml"
	}
	return stem + ".yaml"
}

func (r *Result) editDefinition() (*text, error) {
	def := r.Resource.Def
	file, err := readText(def.Pos.File)
	if err != nil {
		return nil, err
	}
	file.removeTodos()
	var written []Key
	for _, finding := range r.Findings {
		place := def.Pos
		if finding.Field != nil {
			place = finding.Field.Def.Pos
		}
		for _, key := range finding.Keys {
			isThat := func(other Key) bool { return other.In == key.In && other.Name == key.Name }
			if !key.IsNew() || slices.ContainsFunc(written, isThat) {
				continue
			}
			written = append(written, key)
			if mapping := mappingAt(&file.root, key.In.Pos); mapping != nil && key.In.Pos.File == file.path && len(mapping.Content) > 0 {
				file.addKey(mapping, key)
			} else {
				// Other resources may share that file, and their servers need not do the same.
				finding.Todo += fmt.Sprintf("Add %s to %s, which is in another file. ", key, nameOf(finding))
			}
		}
		if finding.Todo == "" {
			continue
		}
		if mapping := mappingAt(&file.root, place); mapping != nil && place.File == file.path {
			file.addTodo(mapping, finding.Todo)
		} else {
			file.addTodo(file.root.Content[0], finding.Todo)
		}
	}
	return file, nil
}

func nameOf(finding *Finding) string {
	if finding.Field == nil {
		return "the resource"
	}
	return finding.Field.Path()
}

func put(path string, data []byte) error {
	name := filepath.Base(path)
	return output.Put(filepath.Dir(path), []output.File{{Path: name, Data: data}}, []string{name})
}

func restore(files []*text) (err error) {
	for _, file := range files {
		if file.before == nil {
			err = errors.Join(err, os.Remove(file.path))
		} else {
			err = errors.Join(err, put(file.path, file.before))
		}
	}
	return err
}
