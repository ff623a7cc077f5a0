package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// runPrefix has the form of Session.Prefix. Any other text would not show whose an object is.
var runPrefix = regexp.MustCompile(`^tf[a-z0-9]{6,}$`)

// Sweep removes the objects in the journals of a root's runs that have ended. It tells of each, and returns
// how many it found that were the runs' own. Options.Downstream is not used, as each journal names its own.
func Sweep(ctx context.Context, opts Options, tell func(line string)) (found int, err error) {
	entries, err := os.ReadDir(filepath.Join(opts.Project.Root, JournalFolder))
	if errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	for _, entry := range entries {
		if prefix, isJournal := strings.CutSuffix(entry.Name(), journalEnding); isJournal && runPrefix.MatchString(prefix) {
			n, failure := sweepRun(ctx, opts, prefix, tell)
			found, err = found+n, errors.Join(err, failure)
		}
	}
	return found, err
}

func sweepRun(ctx context.Context, opts Options, prefix string, tell func(string)) (found int, err error) {
	j := newJournal(opts.Project.Root, prefix)
	if free, err := j.lock.TryLock(); err != nil || !free {
		tell("the run " + prefix + " is still going, so its objects stay")
		return 0, err
	}
	defer func() { err = errors.Join(err, j.close(err != nil)) }()
	records, err := j.read()
	if errors.Is(err, os.ErrNotExist) {
		return 0, nil // the run has just ended
	} else if err != nil || len(records) == 0 {
		return 0, err
	}
	s, err := resume(ctx, opts, j, prefix, records)
	if err != nil {
		return len(records), fmt.Errorf("%s: %w", j.path, err)
	}
	for _, o := range s.objects {
		tell("found " + o.String())
	}
	for _, o := range s.objects {
		if err := s.MayWrite(o.Resource.Product); err != nil {
			return len(records), err
		}
	}
	// A child may have no label, and be known only by its parent.
	for _, o := range s.objects {
		if o.ownPath() == "" || s.isOwnPath(o.ownPath()) {
			continue
		}
		if read, err := o.Read(ctx); err == nil && read.OK() && Mentions(read.Answer, prefix) {
			o.settleHome()
		}
	}
	found = len(records)
	spare := func(reason string) {
		found--
		tell(reason)
	}
	err = s.removeAll(ctx, func(o *Object, ctx context.Context) error { return o.removeIfOwn(ctx, spare) })
	return found, err
}

// resume opens a session that has the objects of an earlier run.
func resume(ctx context.Context, opts Options, j *journal, prefix string, records []*record) (*Session, error) {
	name := records[0].Downstream
	i := slices.IndexFunc(opts.Project.Downstreams, func(d *api.Downstream) bool { return d.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("the root has no downstream %s any more", name)
	}
	opts.Downstream = opts.Project.Downstreams[i]
	s, err := Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	s.Prefix, s.journal = prefix, j
	for _, entry := range records {
		r := s.Resource(entry.Type)
		if r == nil {
			return nil, fmt.Errorf("the root has no definition of %s any more", entry.Type)
		}
		if now := s.Endpoint(r.Product); now != entry.Endpoint {
			return nil, fmt.Errorf("its objects are at %s, but the provider's variables point to %s", entry.Endpoint, now)
		}
		o := &Object{Resource: r, Attrs: mapping.Object{}, session: s, record: entry}
		o.takeAddress(entry.Address)
		s.objects = append(s.objects, o)
	}
	return s, nil
}

// removeIfOwn is Remove for an object that may have been deleted since, and its number given to another. It
// must still show the run's prefix.
func (o *Object) removeIfOwn(ctx context.Context, tell func(string)) error {
	prefix := o.session.Prefix
	if !o.Addressable() || o.session.isOwnPath(o.pathOf(o.Resource.Table.Delete.Path)) {
		return o.Remove(ctx)
	}
	read, err := o.Read(ctx)
	switch {
	case err != nil:
		return err
	case o.isAbsent(read):
		return o.forgetUnlessListed(ctx)
	case !read.OK():
		return errors.New(read.String())
	case !Mentions(read.Answer, prefix) && Mentions(o.Attrs, prefix):
		return fmt.Errorf("%w, and its address %s shows something else", ErrNotOwn, read.Path)
	case !Mentions(read.Answer, prefix):
		tell(o.String() + " does not show the run's prefix " + prefix + ", so it is not deleted")
		return o.Forget()
	}
	return o.Remove(ctx)
}
