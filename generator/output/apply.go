package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// afterStep is called after each change to the disk. Tests kill the process from it.
var afterStep = func() {}

// Apply carries out plans: all of them, or none if one has a conflict or anything fails.
// force overrules conflicts. Where other runs may write too, hold Lock from before the plans are made.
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
	tx := &transaction{}
	if err := tx.run(plans); err != nil {
		return errors.Join(err, tx.undo())
	}
	return tx.close()
}

// transaction writes each changed file and each new folder under a temporary name, and only then
// moves them in. Until it is closed it can put everything back.
type transaction struct {
	journals []*journal
	// made has the downstreams' folders, and those above them, that did not exist.
	made    [][]string
	writes  []File
	renamed []renaming
}

type renaming struct{ from, to string }

func (tx *transaction) run(plans []*Plan) error {
	for _, p := range plans {
		if err := tx.stage(p); err != nil {
			return err
		}
	}
	err := inParallel(len(tx.writes), func(i int) error {
		defer afterStep()
		return os.WriteFile(tx.writes[i].Path, tx.writes[i].Data, 0o666)
	})
	if err != nil {
		return err
	}
	for i, j := range tx.journals {
		for k, m := range j.Moves {
			last := i == len(tx.journals)-1 && k == len(j.Moves)-1
			if err := tx.moveIn(j, m, last); err != nil {
				return err
			}
		}
	}
	return nil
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

// stage writes a plan's journal, makes its temporary folders, and lists the files to write.
func (tx *transaction) stage(p *Plan) error {
	changes := p.Changes
	if p.manifest != nil {
		// It moves in last, so that Recover finds it for as long as any other move is still to come.
		changes = append(slices.Clip(changes), Change{Path: ManifestName, Action: Update, data: p.manifest})
	}
	if len(changes) == 0 {
		return nil
	}
	s := &staging{
		journal: &journal{dir: p.Dir, Suffix: suffixStart + rand.Text()[:8]},
		places:  map[string]string{".": filepath.Clean(p.Dir)},
	}
	for _, c := range changes {
		place := s.place(c.Path, c.Action)
		if c.Action != Remove {
			tx.writes = append(tx.writes, File{Path: place, Data: c.data})
		}
	}

	made, err := makeFolders(p.Dir)
	tx.made = append(tx.made, made)
	if err != nil {
		return err
	}
	afterStep()
	if err := s.journal.write(); err != nil {
		return err
	}
	tx.journals = append(tx.journals, s.journal)
	for _, dir := range s.newFolders {
		if err := os.Mkdir(dir, 0o777); err != nil {
			return err
		}
		afterStep()
	}
	return nil
}

// staging works out where one downstream's changes are written before they move in.
type staging struct {
	journal *journal
	// places has, for each folder, the place where its files are written.
	places     map[string]string
	newFolders []string
}

// place returns the temporary place of a file or folder. What is in a new folder moves in with it.
func (s *staging) place(name string, action Action) string {
	parent := s.folder(path.Dir(name))
	if parent != s.journal.path(path.Dir(name)) {
		return filepath.Join(parent, path.Base(name))
	}
	s.journal.Moves = append(s.journal.Moves, move{name, action})
	return s.journal.staged(name)
}

// folder returns the place where a folder's files are written.
func (s *staging) folder(name string) string {
	if place, known := s.places[name]; known {
		return place
	}
	place := s.journal.path(name)
	if missing(place) {
		place = s.place(name, Create)
		s.newFolders = append(s.newFolders, place)
	}
	s.places[name] = place
	return place
}

// moveIn keeps the old file aside and puts the staged one in its place. Nothing can fail after the
// last move, so that one replaces its file in a single step.
func (tx *transaction) moveIn(j *journal, m move, last bool) error {
	if m.Action == Remove || m.Action == Update && !last {
		if err := tx.rename(j.path(m.Path), j.aside(m.Path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if m.Action == Remove {
		return nil
	}
	return tx.rename(j.staged(m.Path), j.path(m.Path))
}

func (tx *transaction) rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	tx.renamed = append(tx.renamed, renaming{from, to})
	afterStep()
	return nil
}

// undo puts everything back. If it cannot, the journals stay for Recover.
func (tx *transaction) undo() error {
	for _, r := range slices.Backward(tx.renamed) {
		if err := os.Rename(r.to, r.from); err != nil {
			return err
		}
		afterStep()
	}
	var failed error
	for _, j := range tx.journals {
		failed = errors.Join(failed, j.dropStaged(), j.close())
	}
	for _, made := range slices.Backward(tx.made) {
		removeEmpty(made)
	}
	return failed
}

func (tx *transaction) close() (failed error) {
	for _, j := range tx.journals {
		failed = errors.Join(failed, j.close())
	}
	return failed
}
