package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/report/change"
	"github.com/tfloom/tfloom/generator/report/gitdiff"
	"github.com/tfloom/tfloom/generator/target"
)

// runtimeDir is where a downstream keeps its copy of templates/runtime.
const runtimeDir = "internal/runtime/"

// files compares the files of each downstream.
func (b *builder) files(ctx context.Context) error {
	b.Downstreams = make([]Downstream, len(b.head.Downstreams))
	found := make([][]change.Finding, len(b.Downstreams))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, d := range b.head.Downstreams {
		workers.Go(func() error {
			after, err := b.render(b.head, d)
			if err != nil {
				return err
			}
			var before gitdiff.Files
			if b.opts.Against != "" {
				before, found[i], err = checkout(filepath.Join(b.opts.Against, d.Name), after)
			} else {
				before, err = b.baseFiles(d, after)
			}
			if err != nil {
				return err
			}
			files, err := gitdiff.Compare(ctx, d.Name, before, withManifest(after))
			b.Downstreams[i] = Downstream{d.Name, gitdiff.Sum(files), append([]gitdiff.File{}, files...)}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	unrendered, err := b.foreignChange()
	if err != nil {
		return err
	}
	for i, d := range b.Downstreams {
		if len(unrendered) > 0 {
			found[i] = append(found[i], unrendered...)
		} else {
			found[i] = append(found[i], b.runtimeChange(d)...)
		}
		for _, f := range found[i] {
			b.add(f, d.Name)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(b.idle)) {
		if len(b.opts.Downstreams) == 0 {
			b.Downstreams = slices.Insert(b.Downstreams, i, Downstream{Name: b.idle[i], Files: []gitdiff.File{}})
		}
	}
	b.removedDownstreams()
	return nil
}

// removedDownstreams finds those of the base that have nothing of their kind to be compared with.
func (b *builder) removedDownstreams() {
	for _, old := range b.base.Downstreams {
		found := change.Finding{Rule: change.DownstreamRemoved, Resource: old.Name}
		switch now := named(b.head.Downstreams, old.Name); {
		case now == nil && len(b.opts.Downstreams) == 0:
			found.Pos = api.Pos{File: filepath.Join(b.opts.Head.Root, "products", "downstreams.yaml"), Line: 1, Column: 1}
			found.Message = markdown.Code(old.Name) + " is no longer generated"
		case now != nil && now.Target != old.Target:
			found.Pos = now.At("target")
			found.Message = markdown.Code(old.Name) + " no longer has the target " + markdown.Code(old.Target)
		default:
			continue
		}
		b.add(found, old.Name)
	}
}

func (b *builder) render(s *generator.Session, d *api.Downstream) ([]output.File, error) {
	if b.opts.SkipUnported {
		return s.Render(d, s.Unported(d))
	}
	return s.Render(d, nil)
}

// withManifest gives the files as a repository holds them.
func withManifest(files []output.File) gitdiff.Files {
	all := gitdiff.Files{output.ManifestName: output.Manifest(files).Data}
	for _, f := range files {
		all[f.Path] = f.Data
	}
	return all
}

func (b *builder) baseFiles(d *api.Downstream, after []output.File) (gitdiff.Files, error) {
	if b.baseOf(d) == nil {
		return nil, nil
	}
	before, err := b.render(b.base, b.baseOf(d))
	if err != nil {
		return nil, fmt.Errorf("the base cannot be rendered (--against compares with checkouts instead): %w", err)
	}
	// A module's files come from the resources that it names, and those are all loaded.
	if b.narrow() && d.Target != "module" && !sameShared(before, after) {
		return nil, errNeedsAll
	}
	return withManifest(before), nil
}

// sameShared reports whether the files that no one product owns are equal. The manifest's last line
// is shared too, as it has no comma.
func sameShared(before, after []output.File) bool {
	shared := func(files []output.File) []output.File {
		var list []output.File
		for i, f := range files {
			if f.Product == "" {
				list = append(list, f)
			} else if i == len(files)-1 {
				list = append(list, output.File{Path: f.Path})
			}
		}
		return list
	}
	return slices.EqualFunc(shared(before), shared(after), func(x, y output.File) bool { return x.Path == y.Path && bytes.Equal(x.Data, y.Data) })
}

// checkout reads the files that generating into dir would write or remove.
func checkout(dir string, after []output.File) (gitdiff.Files, []change.Finding, error) {
	plan, err := output.NewPlan(dir, after, nil)
	if err != nil {
		return nil, nil, err
	}
	before := withManifest(after)
	var found []change.Finding
	for _, c := range append(plan.Changes, output.Change{Path: output.ManifestName}) {
		if before[c.Path], err = os.ReadFile(filepath.Join(dir, c.Path)); errors.Is(err, fs.ErrNotExist) {
			delete(before, c.Path)
		} else if err != nil {
			return nil, nil, err
		}
		if c.Conflict != "" {
			found = append(found, change.Finding{Rule: change.EditedByHand, Message: markdown.Code(c.Path) + " in the checkout " + c.Conflict})
		}
	}
	return before, found, nil
}

// runtimeChange calls out a change to the runtime of a downstream that had one.
func (b *builder) runtimeChange(d Downstream) []change.Finding {
	var names []string
	for _, f := range d.Files {
		if name, ok := strings.CutPrefix(f.Path, runtimeDir); ok {
			names = append(names, name)
		} else if f.Path == output.ManifestName && strings.Contains(f.Patch, "\nnew file mode ") {
			return nil
		}
	}
	if len(names) == 0 {
		return nil
	}
	pos := api.Pos{File: filepath.Join(b.opts.Head.Root, "templates", "runtime", names[0]), Line: 1, Column: 1}
	return []change.Finding{{Rule: change.RuntimeChanged, Pos: pos, Message: "the runtime changed, which touches every resource: " + some(names)}}
}

// foreignChange compares the sources of the templates and the runtime, if a side is a checkout that
// fits another generator. That side is rendered with the built-in ones, so its files do not show the change.
func (b *builder) foreignChange() ([]change.Finding, error) {
	base, head := target.NewTemplates(b.opts.Base.Root), target.NewTemplates(b.opts.Head.Root)
	side := "the base"
	if head.Foreign() {
		side = "the root"
	} else if !base.Foreign() || b.opts.Against != "" {
		return nil, nil
	}
	before, baseErr := base.Sources()
	after, headErr := head.Sources()
	if err := errors.Join(baseErr, headErr); err != nil {
		return nil, err
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return bytes.Equal(before[name], after[name]) })
	if len(names) == 0 {
		return nil, nil
	}
	return []change.Finding{{
		Rule: change.RuntimeChanged,
		Pos:  api.Pos{File: filepath.Join(b.opts.Head.Root, "templates", names[0]), Line: 1, Column: 1},
		Message: "the runtime or the templates changed: " + some(names) + ". The diffs leave this out: " + side +
			" is from a tfloom with another generator, so it was rendered with the built-in ones",
	}}, nil
}

// some lists the first few names.
func some(names []string) string {
	const most = 8
	if len(names) <= most {
		return markdown.Codes(names, "and")
	}
	return fmt.Sprintf("%s, among %d files", markdown.Codes(names[:most], "and"), len(names))
}
