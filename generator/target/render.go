package target

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"text/template"

	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/templates"
)

var funcs = template.FuncMap{"quote": Quote, "quoteEach": quoteEach, "join": strings.Join}

// parsed is a template with its parts. Each goes by its file's name, and the embedded one by
// builtin/NAME, so that a root's own can call it.
type parsed struct {
	*template.Template
	// custom has the files of the root that replace any of them.
	custom []string
}

func (t *Templates) parse(name string, parts []string) (*parsed, error) {
	folder, whole := path.Split(name)
	set := &parsed{Template: template.New(whole).Funcs(funcs).Option("missingkey=error")}
	// add parses text under the name that errors give, and lets templates call it by shorter ones.
	add := func(source string, text []byte, isPart bool, aliases ...string) error {
		if isPart {
			text = bytes.TrimRight(text, "\n") // a part may be called in the middle of a line
		}
		tmpl, err := set.New(source).Parse(string(text))
		if err != nil {
			return err
		}
		for _, alias := range aliases {
			if _, err := set.AddParseTree(alias, tmpl.Tree); err != nil {
				return err
			}
		}
		return nil
	}
	files := append([]string{whole}, parts...)
	for _, file := range files {
		embedded, err := templates.FS.ReadFile(folder + file)
		if err != nil {
			return nil, err
		}
		if err := add("builtin/"+folder+file, embedded, file != whole, file, "builtin/"+file); err != nil {
			return nil, err
		}
	}
	// The root's files come last, so that what they define wins.
	for _, file := range files {
		text, custom, err := t.Read(folder + file)
		if err != nil {
			return nil, err
		}
		if !custom {
			continue
		}
		source := filepath.Join(t.dir, folder, file)
		set.custom = append(set.custom, source)
		if err := add(source, text, file != whole, file); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// Render lays out a view as the file at path. parts names the templates beside this one that it calls.
//
// The embedded templates give gofmt-clean Go by their layout, which tests check. Go from a root's own
// template is formatted.
func (t *Templates) Render(path, name string, view any, parts ...string) (output.File, error) {
	once, _ := t.parsed.LoadOrStore(name, sync.OnceValues(func() (*parsed, error) { return t.parse(name, parts) }))
	tmpl, err := once.(func() (*parsed, error))()
	if err != nil {
		return output.File{}, err
	}
	out := NewBuffer()
	defer Release(out)
	if err := tmpl.Execute(out, view); err != nil {
		if strings.Contains(err.Error(), "can't evaluate field") {
			err = errors.Join(err, errors.New("the template may be written for another version of tfloom; docs/templates.md lists what it is given"))
		}
		return output.File{}, err
	}
	file := output.File{Path: path}
	switch {
	case len(tmpl.custom) > 0 && strings.HasSuffix(path, ".go"):
		if file.Data, err = tidyGo(path, out.Bytes()); err != nil {
			return output.File{}, fmt.Errorf("%s gives invalid Go: %w", strings.Join(tmpl.custom, " or "), err)
		}
	case len(parts) > 0:
		indented := NewBuffer()
		defer Release(indented)
		indentGo(indented, out.Bytes())
		file.Data = bytes.Clone(indented.Bytes())
	default:
		file.Data = bytes.Clone(out.Bytes())
	}
	return file, nil
}
