package learn

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/scaffold"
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
	return slices.ContainsFunc(r.settled, func(f *model.Field) bool { return readPath(f) == path || sendPath(f) == path })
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
	for _, f := range r.settled {
		r.dropOutdatedKeys(file, f)
	}
	var written []Key
	for _, finding := range r.Findings {
		for _, key := range finding.Keys {
			isThat := func(other Key) bool { return other.In == key.In && other.Name == key.Name }
			if file.has(key.In, key.Name) || slices.ContainsFunc(written, isThat) {
				continue
			}
			written = append(written, key)
			mapping := file.mappingOf(key.In.Pos)
			if f := finding.Field; f != nil && key.In == &f.Def.Source {
				mapping = file.placeOf(f)
			}
			if mapping != nil && len(mapping.Content) > 0 {
				file.addKey(mapping, key, finding.Field != nil && slices.Contains(revisable, key.Name))
				finding.Edits = append(finding.Edits, "+ "+key.String())
				r.Unsettling = r.Unsettling || slices.Contains(changesTrials, key.Name)
			} else {
				// Other resources may share that file, and the server need not do the same for them.
				todo := fmt.Sprintf("Add %s to %s, which is in another file.", key, nameOf(finding))
				finding.Todo = strings.TrimSpace(finding.Todo + " " + todo)
			}
		}
		finding.Edits = slices.Compact(finding.Edits)
		if finding.Todo == "" {
			continue
		}
		above := file.root.Content[0]
		if finding.Field != nil {
			above = cmp.Or(file.placeOf(finding.Field), above)
		}
		file.addTodo(above, finding.Todo)
	}
	return file, nil
}

// changesTrials has the keys with which the next run makes other objects than this one did.
var changesTrials = []string{"at_least_one_of", "ignore_write", "nested_query", "output", "read_from", "required", "update_verb"}

// revisable has the keys of a field that every run works out anew. Learn marks those that it writes, and takes
// them out again if better values, or a newer server, show otherwise.
var revisable = []string{
	"clear_on_removal", "default_from_api", "default_value", "diff_suppress_func", "ignore_read", "immutable", "nullable",
	"required_with", "send_empty_value", "server_default", "server_items", "server_keys", "state_func", "unordered_list",
}

func (r *Result) dropOutdatedKeys(file *text, f *model.Field) {
	var current []string
	for _, finding := range r.Findings {
		for _, key := range finding.Keys {
			if key.In == &f.Def.Source {
				current = append(current, key.String()+learntMark, key.String()+" # "+scaffold.AssumedMark)
			}
		}
	}
	for _, name := range revisable {
		if !file.isLearnt(&f.Def.Source, name) {
			continue
		}
		index := f.Def.At(name).Line - 1
		if line := strings.TrimSpace(file.lines[index]); !slices.Contains(current, line) {
			file.remove(index)
			edit := "- " + line[:strings.LastIndex(line, " # ")]
			r.Findings = append(r.Findings, &Finding{Field: f, Text: "the server has not borne this out", Edits: []string{edit}})
		}
	}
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
