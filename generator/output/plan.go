// Package output is the only writer of downstreams.
//
// A plan compares rendered files with a folder and its manifest. Applying it touches only what
// differs, and only files that tfloom wrote and that nobody has edited since.
package output

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// File is one rendered file. Path has forward slashes and is relative to the downstream.
type File struct {
	Path string
	Data []byte
	Owner
}

// Owner says which definition a file comes from. Files that all share have none.
type Owner struct {
	Product  string `json:"product,omitempty"`
	Resource string `json:"resource,omitempty"`
}

// Action is what happens to a file.
type Action string

// The things that can happen to a file.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// Change is one file that differs.
type Change struct {
	Path   string
	Action Action
	// Conflict says why the file may be touched only by force. It is empty if it may be touched.
	Conflict string

	data []byte
}

// Plan is what it takes to bring one downstream's folder up to date.
type Plan struct {
	Dir       string
	Changes   []Change
	Unchanged int
	// manifest is nil if the one on disk is right.
	manifest []byte
}

// Stale reports whether a run would write anything, or has an interrupted one to clean up after.
func (p *Plan) Stale() bool {
	return len(p.Changes) > 0 || p.manifest != nil || !missing(filepath.Join(p.Dir, journalName))
}

// NewPlan compares files with a folder. A recorded file that is no longer rendered is removed if
// covers accepts its owner; a nil covers accepts all.
func NewPlan(dir string, files []File, covers func(Owner) bool) (*Plan, error) {
	old, err := readManifest(filepath.Join(dir, ManifestName))
	if err != nil {
		return nil, err
	}
	if err := checkPaths(files); err != nil {
		return nil, err
	}
	disk, wanted, found := &folder{dir: dir}, make([]string, len(files)), make([]string, len(files))
	if err := inParallel(len(files), func(i int) (err error) {
		wanted[i] = digest(files[i].Data)
		found[i], err = disk.digest(files[i].Path)
		return err
	}); err != nil {
		return nil, err
	}
	plan, next := &Plan{Dir: dir}, &manifest{Format: manifestFormat, Files: make(map[string]record, len(files))}
	for i, f := range files {
		next.Files[f.Path] = record{wanted[i], f.Owner}
		switch have := found[i]; have {
		case wanted[i]:
			plan.Unchanged++
		case "":
			plan.Changes = append(plan.Changes, Change{Path: f.Path, Action: Create, data: f.Data})
		default:
			plan.Changes = append(plan.Changes, Change{f.Path, Update, conflict(old.Files[f.Path], have), f.Data})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		recorded := old.Files[name]
		if _, rendered := next.Files[name]; rendered {
			continue
		}
		if covers != nil && !covers(recorded.Owner) {
			next.Files[name] = recorded
		} else if have, err := disk.digest(name); err != nil {
			return nil, err
		} else if have != "" {
			plan.Changes = append(plan.Changes, Change{Path: name, Action: Remove, Conflict: conflict(recorded, have)})
		}
	}
	if !maps.Equal(old.Files, next.Files) {
		plan.manifest = next.encode()
	}
	return plan, nil
}

func conflict(recorded record, have string) string {
	switch recorded.SHA256 {
	case have:
		return ""
	case "":
		return "was not written by tfloom"
	}
	return "was edited by hand"
}

func local(name string) bool {
	inside := fs.ValidPath(name) && filepath.IsLocal(name) && name != "." && !strings.Contains(name, `\`)
	inGit := slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
	return inside && !inGit && name != ManifestName && name != journalName
}

// checkPaths refuses files that would leave the folder, or meet on a disk that ignores case.
func checkPaths(files []File) error {
	seen := make(map[string]Owner, len(files))
	for _, f := range files {
		if !local(f.Path) {
			return fmt.Errorf("the generated file %q would be outside its downstream", f.Path)
		}
		if first, repeated := seen[strings.ToLower(f.Path)]; repeated {
			return fmt.Errorf("%s would be generated twice, for %s and for %s", f.Path, path.Join(first.Product, first.Resource), path.Join(f.Product, f.Resource))
		}
		seen[strings.ToLower(f.Path)] = f.Owner
	}
	return nil
}
