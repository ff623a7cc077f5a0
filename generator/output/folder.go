package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
)

// folder reads a downstream without following links, which could lead out of it.
type folder struct {
	dir string
	// real has, for each folder looked at, whether it exists.
	real sync.Map
}

func (d *folder) hasDir(name string) (bool, error) {
	if exists, known := d.real.Load(name); known || name == "." {
		return exists != false, nil
	}
	exists, err := d.hasDir(path.Dir(name))
	if exists {
		exists, err = d.is(name, fs.ModeDir, "a folder")
	}
	if err == nil {
		d.real.Store(name, exists)
	}
	return exists, err
}

func (d *folder) is(name string, kind fs.FileMode, what string) (bool, error) {
	full := filepath.Join(d.dir, name)
	info, err := os.Lstat(full)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err == nil && info.Mode().Type() != kind:
		return false, fmt.Errorf("%s must be %s, and not a link or anything else; move it away", full, what)
	}
	return err == nil, err
}

// digest returns a file's digest, or "" if there is no such file.
func (d *folder) digest(name string) (string, error) {
	exists, err := d.hasDir(path.Dir(name))
	if exists {
		exists, err = d.is(name, 0, "a file")
	}
	if !exists {
		return "", err
	}
	data, err := os.ReadFile(filepath.Join(d.dir, name))
	return digest(data), err
}

// makeFolders makes dir and the folders above it. It returns those that were missing, from the inside out.
func makeFolders(dir string) (made []string, err error) {
	for at := filepath.Clean(dir); missing(at) && at != filepath.Dir(at); at = filepath.Dir(at) {
		made = append(made, at)
	}
	return made, os.MkdirAll(filepath.Clean(dir), 0o777)
}

// removeEmpty removes folders in order, up to the first that holds something.
func removeEmpty(dirs []string) {
	for _, dir := range dirs {
		if err := syscall.Rmdir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
		afterStep()
	}
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
