package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
)

// journalName is the file that a downstream has for as long as a run is writing it.
const journalName = ".tfloom-journal.json"

// A temporary name is the real one and a suffix, which ends in random characters.
const suffixStart = ".tfloom-"

var validSuffix = regexp.MustCompile(`^` + regexp.QuoteMeta(suffixStart) + `[A-Z0-9]+$`)

// journal lists the moves of one run in one downstream. It is written before any temporary file and
// removed after the last, so the next run can clean up after one that was killed.
type journal struct {
	dir    string
	Suffix string `json:"suffix"`
	Moves  []move `json:"moves"`
}

// move replaces, adds or removes one file, or adds one folder.
type move struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
}

func (j *journal) path(name string) string { return filepath.Join(j.dir, name) }

// staged is where a new file waits, and aside is where the old one is kept until the run is done.
func (j *journal) staged(name string) string { return j.path(name) + j.Suffix }
func (j *journal) aside(name string) string  { return j.staged(name) + ".old" }

func (j *journal) write() error {
	// An earlier journal is the only record of its run's files.
	file, err := os.OpenFile(j.path(journalName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	afterStep()
	if err := errors.Join(json.NewEncoder(file).Encode(j), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	afterStep()
	return nil
}

// dropStaged removes what has not moved in.
func (j *journal) dropStaged() error {
	for _, m := range j.Moves {
		if err := os.RemoveAll(j.staged(m.Path)); err != nil {
			return err
		}
		afterStep()
	}
	return nil
}

// close removes the files that were kept aside, the folders that are then empty, and the journal.
func (j *journal) close() error {
	for _, m := range j.Moves {
		if m.Action == Create {
			continue
		}
		if err := os.Remove(j.aside(m.Path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		afterStep()
		if m.Action == Remove {
			removeEmpty(j.foldersAround(m.Path))
		}
	}
	defer afterStep()
	return os.Remove(j.path(journalName))
}

// foldersAround lists the downstream's folders that hold a file, from the inside out.
func (j *journal) foldersAround(name string) (dirs []string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		dirs = append(dirs, j.path(dir))
	}
	return dirs
}

// Recover cleans up after a run that was killed while it wrote in dir, if there was one. Each file
// stays as that run left it, old or new, and the manifest is made to say which. A file that is
// neither has been edited, and stays protected. The caller must hold Lock.
func Recover(dir string) error {
	j, err := readJournal(dir)
	if j == nil {
		return err
	}
	if err := j.recover(); err != nil {
		return fmt.Errorf("cleaning up after an interrupted run in %s: %w", dir, err)
	}
	return nil
}

// readJournal returns nil if there is none.
func readJournal(dir string) (*journal, error) {
	j := &journal{dir: dir}
	data, err := os.ReadFile(j.path(journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if !json.Valid(data) {
		return j, nil // it was cut short, so its run wrote nothing else
	}
	valid := json.Unmarshal(data, j) == nil && validSuffix.MatchString(j.Suffix)
	disk := &folder{dir: dir}
	for _, m := range j.Moves {
		if !local(m.Path) && m.Path != ManifestName {
			valid = false
		} else if _, err := disk.hasDir(path.Dir(m.Path)); err != nil {
			return nil, err
		}
	}
	if !valid {
		return nil, fmt.Errorf("%s was not written by this tfloom; delete it", j.path(journalName))
	}
	return j, nil
}

// recover may itself be killed after any step, and run again.
func (j *journal) recover() error {
	for _, m := range j.Moves {
		halfway := missing(j.path(m.Path)) && !missing(j.aside(m.Path)) && !missing(j.staged(m.Path))
		if !halfway {
			continue
		}
		if err := os.Rename(j.aside(m.Path), j.path(m.Path)); err != nil {
			return err
		}
		afterStep()
	}
	if len(j.Moves) > 0 {
		if err := j.recordMoved(); err != nil {
			return err
		}
	}
	if err := j.dropStaged(); err != nil {
		return err
	}
	return j.close()
}

// recordMoved takes into the manifest, from the one that never moved in, each file that did.
func (j *journal) recordMoved() error {
	data, err := os.ReadFile(j.staged(ManifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// If it is gone, every move was made. If it is cut short, none was.
	if !json.Valid(data) {
		return nil
	}
	intended, err := readManifest(j.staged(ManifestName))
	if err != nil {
		return err
	}
	recorded, err := readManifest(j.path(ManifestName))
	if err != nil {
		return err
	}
	next := &manifest{Format: manifestFormat, Files: map[string]record{}}
	maps.Copy(next.Files, recorded.Files)
	disk := &folder{dir: j.dir}
	for name, wanted := range intended.Files {
		if wanted == recorded.Files[name] {
			continue
		}
		have, err := disk.digest(name)
		if err != nil {
			return err
		}
		if have == wanted.SHA256 {
			next.Files[name] = wanted
		}
	}
	if maps.Equal(next.Files, recorded.Files) {
		return nil
	}
	// The staged manifest must outlive this, so the new one is written under the other temporary name.
	if err := os.WriteFile(j.aside(ManifestName), next.encode(), 0o666); err != nil {
		return err
	}
	afterStep()
	defer afterStep()
	return os.Rename(j.aside(ManifestName), j.path(ManifestName))
}
