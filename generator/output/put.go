package output

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// Put writes files that then belong to the user, so no manifest records them. Only those named in
// replace may exist already. It writes all of them or none.
func Put(dir string, files []File, replace []string) error {
	if err := checkPaths(files); err != nil {
		return err
	}
	unlock, err := Lock(context.Background(), dir, nil)
	if err != nil {
		return err
	}
	defer unlock()
	if err := Recover(dir); err != nil {
		return err
	}
	plan, disk := &Plan{Dir: dir}, &folder{dir: dir}
	for _, f := range files {
		change := Change{Path: f.Path, Action: Create, data: f.Data}
		switch have, err := disk.digest(f.Path); {
		case err != nil:
			return err
		case have != "" && !slices.Contains(replace, f.Path):
			return fmt.Errorf("%s already exists, so nothing was written", filepath.Join(dir, f.Path))
		case have != "":
			change.Action = Update
		}
		plan.Changes = append(plan.Changes, change)
	}
	return Apply([]*Plan{plan}, false)
}
