package live

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// JournalFolder is the folder in a root that has a journal for each run whose objects may exist.
const JournalFolder = ".tfloom-live"

// record is one line of a journal. A later line with the same Number replaces it.
type record struct {
	Number     int    `json:"number"`
	Downstream string `json:"downstream"`
	Endpoint   string `json:"endpoint"`
	Type       string `json:"type"`
	Label      string `json:"label"`
	// Address has the attributes that the object's requests are addressed by, as far as they are known.
	Address map[string]string `json:"address"`
	Gone    bool              `json:"gone,omitempty"`
}

// journal is a run's file of records. The run holds a lock beside it, which the system frees if the run is
// killed, so that a sweep leaves the objects of a living run alone.
type journal struct {
	path string
	lock *flock.Flock

	mu    sync.Mutex
	file  *os.File
	count int
}

const journalEnding = ".jsonl"

func newJournal(root, prefix string) *journal {
	path := filepath.Join(root, JournalFolder, prefix)
	return &journal{path: path + journalEnding, lock: flock.New(path + ".lock")}
}

// write appends a record, and numbers it if it is new. The first one makes the file.
func (j *journal) write(r *record) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.start(); err != nil {
		return err
	}
	if r.Number == 0 {
		j.count++
		r.Number = j.count
	}
	line, _ := json.Marshal(r) // it holds only text
	// The line break comes first, in case a killed run has left half a line.
	if _, err := fmt.Fprintf(j.file, "\n%s", line); err != nil {
		return fmt.Errorf("writing the journal: %w", err)
	}
	return nil
}

// Folder returns a private folder for files that may tell of the run's objects, such as Terraform's state.
// It is removed when the session is closed, or else by a sweep.
func (s *Session) Folder() (string, error) {
	j := s.journal
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.start(); err != nil {
		return "", err
	}
	if err := os.MkdirAll(j.folder(), 0o700); err != nil {
		return "", err
	}
	return filepath.Abs(j.folder())
}

func (j *journal) folder() string { return strings.TrimSuffix(j.path, journalEnding) }

// start makes the file, unless it is open already.
func (j *journal) start() error {
	if j.file != nil {
		return nil
	}
	if err := j.open(); err != nil {
		return fmt.Errorf("starting the journal: %w", err)
	}
	return nil
}

func (j *journal) open() (err error) {
	folder := filepath.Dir(j.path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, ".gitignore"), []byte("*\n"), 0o666); err != nil {
		return err
	}
	if err := j.lock.Lock(); err != nil {
		return err
	}
	j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	return err
}

// read returns the records of the objects that may exist, the oldest first.
func (j *journal) read() ([]*record, error) {
	data, err := os.ReadFile(j.path)
	if err != nil {
		return nil, err
	}
	var records []*record
	for lines := bufio.NewScanner(bytes.NewReader(data)); lines.Scan(); {
		r := &record{}
		// A line that was cut short is of a request that was never sent, or repeats an earlier one.
		if json.Unmarshal(lines.Bytes(), r) != nil {
			continue
		}
		j.count = max(j.count, r.Number)
		if i := slices.IndexFunc(records, func(other *record) bool { return other.Number == r.Number }); i >= 0 {
			records[i] = r
		} else {
			records = append(records, r)
		}
	}
	return slices.DeleteFunc(records, func(r *record) bool { return r.Gone }), nil
}

// close ends the run's use of the journal, and deletes it unless it must be kept.
func (j *journal) close(keep bool) error {
	if !j.lock.Locked() {
		return nil
	}
	err := os.RemoveAll(j.folder())
	if j.file != nil {
		err = errors.Join(err, j.file.Close())
	}
	if !keep && err == nil {
		err = os.RemoveAll(j.path)
	}
	return errors.Join(err, j.lock.Unlock(), os.Remove(j.lock.Path()))
}
