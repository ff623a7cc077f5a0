package target

import (
	"errors"

	"github.com/tfloom/tfloom/generator/output"
)

// Files gathers what a target renders, and its errors.
type Files struct {
	In   *Input
	list []output.File
	err  error
}

// Add takes the result of something that renders files.
func (fs *Files) Add(list []output.File, err error) {
	fs.list, fs.err = append(fs.list, list...), errors.Join(fs.err, err)
}

// Render adds the file that Templates.Render gives.
func (fs *Files) Render(owner output.Owner, path, template string, view any, parts ...string) {
	file, err := fs.In.Templates.Render(path, template, view, parts...)
	file.Owner = owner
	fs.Add([]output.File{file}, err)
}

// Result returns the files, which are of no use if there is an error.
func (fs *Files) Result() ([]output.File, error) { return fs.list, fs.err }
