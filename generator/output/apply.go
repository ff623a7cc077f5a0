package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Apply carries out plans: all of them, or none if one has a conflict or anything fails.
// force overrules conflicts.
func Apply(plans []*Plan, force bool) error {
	var conflicts []string
	for _, p := range plans {
		for _, c := range p.Changes {
			if c.Conflict != "" && !force {
				conflicts = append(conflicts, filepath.Join(p.Dir, c.Path)+" "+c.Conflict)
			}
		}
	}
	if conflicts != nil {
		return fmt.Errorf("nothing was written, because these files would be lost (--force overrules this):\n  %s", strings.Join(conflicts, "\n  "))
	}
	tx := &transaction{suffix: ".tfloom-" + rand.Text()[:8], staged: map[string]string{}}
	if err := tx.run(plans); err != nil {
		return errors.Join(err, tx.undo())
	}
	return tx.commit()
}

// transaction writes each changed file and each new folder under a temporary name, and only then
// moves them in. Until commit it can put everything back.
type transaction struct {
	suffix string
	// staged has, for each folder, the place where its files are written.
	staged map[string]string
	writes []File
	moves  []move
	// replaced has the moves that have kept a file aside.
	replaced []move
	undoes   []func() error
}

// move puts what was staged in place, in the downstream whose folder is top.
type move struct {
	top, path string
	action    Action
}

func (tx *transaction) aside(m move) string { return m.path + tx.suffix + ".old" }

func (tx *transaction) run(plans []*Plan) error {
	for _, p := range plans {
		changes := p.Changes
		if p.manifest != nil {
			changes = append(slices.Clip(changes), Change{Path: ManifestName, Action: Update, data: p.manifest})
		}
		for _, c := range changes {
			if err := tx.add(filepath.Clean(p.Dir), c); err != nil {
				return err
			}
		}
	}
	err := inParallel(len(tx.writes), func(i int) error { return os.WriteFile(tx.writes[i].Path, tx.writes[i].Data, 0o666) })
	for i := 0; i < len(tx.moves) && err == nil; i++ {
		err = tx.moveIn(tx.moves[i])
	}
	return err
}

// inParallel gives each processor one stretch of the indexes. Files are in order of path, so two
// seldom wait for the same folder.
func inParallel(n int, do func(i int) error) error {
	var workers errgroup.Group
	stretch := n/runtime.GOMAXPROCS(0) + 1
	for start := 0; start < n; start += stretch {
		workers.Go(func() (err error) {
			for i := start; i < min(start+stretch, n) && err == nil; i++ {
				err = do(i)
			}
			return err
		})
	}
	return workers.Wait()
}

func (tx *transaction) add(top string, c Change) error {
	path := filepath.Join(top, c.Path)
	place, err := tx.stage(top, path, c.Action)
	if c.Action != Remove {
		tx.writes = append(tx.writes, File{Path: place, Data: c.data})
	}
	return err
}

// stage returns the temporary place of a file or folder. What is in a new folder moves in with it.
func (tx *transaction) stage(top, path string, action Action) (place string, err error) {
	parent := filepath.Dir(path)
	if path == top {
		place, err = parent, tx.makeParents(parent)
	} else {
		place, err = tx.folder(top, parent)
	}
	if place != parent || err != nil {
		return filepath.Join(place, filepath.Base(path)), err
	}
	tx.moves = append(tx.moves, move{top, path, action})
	tx.undoes = append(tx.undoes, func() error { return os.RemoveAll(path + tx.suffix) })
	return path + tx.suffix, nil
}

// folder returns the place where a folder's files are written, and makes it.
func (tx *transaction) folder(top, dir string) (string, error) {
	if place, known := tx.staged[dir]; known {
		return place, nil
	}
	place := dir
	_, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		if place, err = tx.stage(top, dir, Create); err == nil {
			err = os.Mkdir(place, 0o777)
		}
	}
	tx.staged[dir] = place
	return place, err
}

// makeParents makes the folders above a downstream under their own names, as another run may share them.
func (tx *transaction) makeParents(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := tx.makeParents(filepath.Dir(dir)); err != nil {
		return err
	}
	tx.undoes = append(tx.undoes, func() error { return os.Remove(dir) })
	return os.MkdirAll(dir, 0o777)
}

func (tx *transaction) moveIn(m move) error {
	if m.action != Create {
		if err := tx.rename(m.path, tx.aside(m)); err == nil {
			tx.replaced = append(tx.replaced, m)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if m.action == Remove {
		return nil
	}
	return tx.rename(m.path+tx.suffix, m.path)
}

func (tx *transaction) rename(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		tx.undoes = append(tx.undoes, func() error { return os.Rename(to, from) })
	}
	return err
}

func (tx *transaction) undo() (failed error) {
	for _, undo := range slices.Backward(tx.undoes) {
		if err := undo(); !errors.Is(err, fs.ErrNotExist) {
			failed = errors.Join(failed, err)
		}
	}
	return failed
}

// commit drops the files that were kept aside, and the folders that are then empty.
func (tx *transaction) commit() (failed error) {
	for _, m := range tx.replaced {
		failed = errors.Join(failed, os.Remove(tx.aside(m)))
		for dir := filepath.Dir(m.path); dir != m.top && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	return failed
}
