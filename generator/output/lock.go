package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// lockName is the file that is locked on Windows, which cannot lock a folder.
const lockName = ".tfloom-lock"

// Lock waits until no other run is writing in dir, and keeps the others out until unlock is called
// or the process ends. It makes dir if need be, and unlock removes it again if it has stayed empty.
// waiting is called if there is a wait, and may be nil.
func Lock(ctx context.Context, dir string, waiting func()) (unlock func(), err error) {
	const pause = 25 * time.Millisecond
	for {
		unlock, err := tryLock(dir)
		if err != nil {
			return nil, fmt.Errorf("locking %s: %w", dir, err)
		}
		if unlock != nil {
			return unlock, nil
		}
		if waiting != nil {
			waiting()
			waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// tryLock returns no function if another run is in the way.
func tryLock(dir string) (unlock func(), err error) {
	made, err := makeFolders(dir)
	if err != nil {
		return nil, err
	}
	// A lock on the folder itself leaves no file behind, and needs no right to write there.
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		lock = flock.New(filepath.Join(dir, lockName))
	}
	locked, err := lock.TryLock()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // the run that made the folder has just removed it
	}
	if !locked {
		return nil, err
	}
	if !stillThere(lock) {
		return nil, lock.Unlock()
	}
	return func() {
		removeEmpty(made)
		_ = lock.Unlock() // the end of the process frees it too
	}, nil
}

// stillThere reports whether a lock's path still leads to what is locked.
func stillThere(lock *flock.Flock) bool {
	held, errHeld := lock.Stat()
	named, errNamed := os.Stat(lock.Path())
	return errHeld == nil && errNamed == nil && os.SameFile(held, named)
}
