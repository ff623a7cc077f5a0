package baseline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// repository is a working tree and the files of one of its commits. They are read as objects, since
// git archive would apply export-ignore and export-subst.
type repository struct {
	top     string
	entries []entry
}

type entry struct{ mode, object, path string }

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

func git(ctx context.Context, dir, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
	}
	return out, err
}

func findRepository(ctx context.Context, root string) (*repository, error) {
	out, err := git(ctx, root, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("git cannot read %s: %w", root, err)
	}
	return &repository{top: strings.TrimSuffix(string(out), "\n")}, nil
}

// list reads the names of a commit's files.
func (r *repository) list(ctx context.Context, ref string) error {
	if strings.HasPrefix(ref, "-") {
		return errors.New("a git ref cannot start with a dash")
	}
	// The ref is resolved alone, since a suffix would become part of one like :/text.
	object, err := git(ctx, r.top, "", "rev-parse", "--verify", "--quiet", ref)
	if err != nil {
		return fmt.Errorf("%s has no such ref (a shallow clone may have to fetch it)", r.top)
	}
	out, err := git(ctx, r.top, "", "ls-tree", "-r", "-z", "--full-tree", strings.TrimSpace(string(object)))
	if err != nil {
		return fmt.Errorf("git cannot list it: %w", err)
	}
	for line := range strings.SplitSeq(string(out), "\x00") {
		about, file, _ := strings.Cut(line, "\t")
		if words := strings.Fields(about); len(words) == 3 {
			r.entries = append(r.entries, entry{mode: words[0], object: words[2], path: file})
		}
	}
	return nil
}

// extract writes the wanted files under dir, and then whatever their links lead to.
func (r *repository) extract(ctx context.Context, dir string, wanted func(file string) bool) error {
	var chosen, left []entry
	var request strings.Builder
	for _, e := range r.entries {
		switch {
		case !wanted(e.path):
			left = append(left, e)
		case e.mode == submoduleMode:
			return fmt.Errorf("%s is a submodule; check the base out and name its folder", e.path)
		default:
			chosen = append(chosen, e)
			request.WriteString(e.object + "\n")
		}
	}
	if len(chosen) == 0 {
		return nil
	}
	out, err := git(ctx, r.top, request.String(), "cat-file", "--batch", "--buffer")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // a folder's handle
	var linked []string
	made := ""
	for _, e := range chosen {
		var data []byte
		if data, out, err = nextObject(out); err != nil {
			return fmt.Errorf("%s: %w", e.path, err)
		}
		if folder := path.Dir(e.path); folder != made {
			if err := root.MkdirAll(folder, 0o700); err != nil {
				return err
			}
			made = folder
		}
		to := e.leadsTo(data)
		switch {
		case e.mode != linkMode:
			err = root.WriteFile(e.path, data, 0o600)
		case filepath.IsLocal(to):
			linked, err = append(linked, to), root.Symlink(string(data), e.path)
		case filepath.IsAbs(to):
			err = root.Symlink(to, e.path)
		default:
			err = root.Symlink(filepath.Join(r.top, to), e.path)
		}
		if err != nil {
			return err
		}
	}
	rest := repository{r.top, left}
	return rest.extract(ctx, dir, func(file string) bool {
		return slices.ContainsFunc(linked, func(to string) bool { return under(file, to) })
	})
}

// leadsTo gives a link's target, from the top of the repository.
func (e entry) leadsTo(data []byte) string {
	if e.mode != linkMode {
		return ""
	} else if path.IsAbs(string(data)) {
		return string(data)
	}
	return path.Join(path.Dir(e.path), string(data))
}

// nextObject cuts one object from the output of git cat-file --batch.
func nextObject(out []byte) (data, rest []byte, err error) {
	header, rest, _ := bytes.Cut(out, []byte("\n"))
	size, err := strconv.Atoi(string(header[bytes.LastIndexByte(header, ' ')+1:]))
	if err != nil || size >= len(rest) {
		return nil, nil, fmt.Errorf("git does not have its content: %s", header)
	}
	return rest[:size], rest[size+1:], nil
}
