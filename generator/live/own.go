package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file keeps writes away from other people's objects. A definition may be wrong about any address, and
// a server may answer a create with an object that it had already, so neither is taken on trust.

// ErrNotOwn starts the message of each write that is held back.
var ErrNotOwn = errors.New("tfloom writes only to objects that it has made")

// checkWrite refuses a request for the object if it could reach another.
func (o *Object) checkWrite(ctx context.Context, req *rest.Request, creates bool) error {
	target := cleanPath(req.URL)
	if o.session.isOwnPath(target) || creates && req.Method == http.MethodPost {
		return nil
	}
	if !creates && !o.isNamedIn(req) {
		return fmt.Errorf("%w, and %s %s does not name one", ErrNotOwn, req.Method, o.relative(req.URL))
	}
	create := o.Resource.Table.Create
	if create.Method == http.MethodPost && target == o.pathOf(create.Path) {
		return nil // the collection
	}
	shown, err := o.session.Provider.Client.Do(ctx, o.run().NewRequest(http.MethodGet, req.URL, nil))
	if rest.IsNetwork(err) || ctx.Err() != nil {
		return err
	}
	// At the object's own address, an answer with none of its keys may only say that it is gone.
	if _, object := o.Locate(shown); object == nil && target == o.ownPath() {
		return nil
	}
	if len(shown) > 0 && !Mentions(shown, o.session.Prefix) {
		return fmt.Errorf("%w, and %s shows something else, so the %s is not sent", ErrNotOwn, o.relative(req.URL), req.Method)
	}
	return nil
}

// isOwnPath reports whether a path has the run's prefix in it, or leads through one of the run's objects.
func (s *Session) isOwnPath(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Mentions(path, s.Prefix) || slices.ContainsFunc(s.objects, func(o *Object) bool { return isAtOrUnder(path, o.home) })
}

// isAtOrUnder reports whether a path is an object's own, or that of a part or an action of it.
func isAtOrUnder(path, object string) bool {
	more, found := strings.CutPrefix(path, object)
	return found && object != "" && (more == "" || more[0] == '/' || more[0] == ':')
}

// cleanPath returns the path of an address as a server would take it.
func cleanPath(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return path.Clean(parsed.EscapedPath())
}

// pathOf fills one of the resource's templates. It gives "" if the object lacks a value for it.
func (o *Object) pathOf(template string) string {
	run := o.run()
	address, err := run.URL(run.Scope(), template)
	if err != nil {
		return ""
	}
	return cleanPath(address)
}

// ownPath returns the path that only this object is read at, or "" if it shares its path with others.
func (o *Object) ownPath() string {
	table := o.Resource.Table
	name := table.OwnName()
	template, _, _ := strings.Cut(table.Read.Path, "?")
	if name == nil || !o.Addressable() || !slices.Contains(mapping.Placeholders(template), name.Name) {
		return ""
	}
	return o.pathOf(template)
}

// settleHome records that the object at the object's path is known to be the run's.
func (o *Object) settleHome() {
	home := o.ownPath()
	o.session.mu.Lock()
	defer o.session.mu.Unlock()
	o.home = home
}

// isNamedIn reports whether a request's address or body has the name of the object, or of a parent of the run's.
func (o *Object) isNamedIn(req *rest.Request) bool {
	isSeparator := func(c rune) bool { return strings.ContainsRune("/?&=:", c) }
	var words []string
	for _, word := range strings.FieldsFunc(req.URL, isSeparator) {
		plain, _ := url.PathUnescape(word) // what cannot be read names nothing
		words = append(words, plain)
	}
	mapping.Leaves(decodeJSON([]byte(JSON(req.Body))), func(leaf any) { words = append(words, mapping.Text(leaf)) })

	return slices.ContainsFunc(AddressFields(o.Resource), func(f *model.Field) bool {
		name := mapping.LastSegment(mapping.Text(o.Attrs[f.Name]))
		isName := func(word string) bool { return strings.EqualFold(mapping.LastSegment(word), name) }
		if name == "" || !slices.ContainsFunc(words, isName) {
			return false
		}
		serverChose := f.Output || f.Computed
		isUnique := Mentions(name, o.session.Prefix) || o.wasAbsent && f.Field == o.Resource.Table.OwnName()
		return serverChose || isUnique || o.session.RefersToParent(o.Resource, f)
	})
}

// confirmName reads the address that the server has given a new object. If someone else's object is
// there, it takes the chosen parts out of the address again.
func (o *Object) confirmName(ctx context.Context, chosen []*model.Field) error {
	s, table := o.session, o.Resource.Table
	if !o.Addressable() || table.ExcludeRead || s.isOwnPath(o.pathOf(table.Read.Path)) {
		return nil
	}
	if !Mentions(o.Attrs, s.Prefix) {
		o.settleHome() // it has no label to be known by
		return nil
	}
	read, err := o.Read(context.WithoutCancel(ctx))
	if err != nil || o.isAbsent(read) || !read.OK() {
		return nil //nolint:nilerr // it may not show yet, and checkWrite looks again
	}
	if Mentions(read.Answer, s.Prefix) {
		o.settleHome()
		return nil
	}
	for _, f := range chosen {
		delete(o.Attrs, f.Name)
	}
	return fmt.Errorf("%w, and the answer to the create of %s leads to %s, which does not show its label %s",
		ErrNotOwn, o.Resource.Name, read.Path, o.record.Label)
}
