package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file decides what each of the provider's writes is for, and keeps the session's record of it.

// write forwards a create, or a write to one of the run's objects. It refuses any other.
func (d *door) write(asking context.Context, c *call) (*rest.Response, error) {
	d.writing.Lock()
	defer d.writing.Unlock()
	if d.closed || asking.Err() != nil {
		return nil, errors.New("the run has ended")
	}
	// An interrupt must not lose the answer, which may be all that names the object.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(asking), removalTime)
	defer cancel()

	made, refusal := d.beginCreate(ctx, c)
	if made != nil {
		return d.create(ctx, c, made)
	}
	o := d.objectOf(c)
	if o == nil && refusal == nil {
		d.nameObjects(ctx)
		o = d.objectOf(c)
	}
	if o == nil {
		return nil, cmp.Or(refusal, fmt.Errorf("%w, and %s %s is for none of them", ErrNotOwn, c.Method, c.address))
	}
	if err := o.checkWrite(ctx, c.Request, false); err != nil {
		return nil, err
	}
	if renamed := d.newNames(c, o); len(renamed) > 0 {
		return d.rename(ctx, c, o, renamed)
	}
	response, err := d.forward(ctx, c)
	if values, deletes := d.match(o.Resource.Table.Delete, c); deletes && err == nil && o.agreesWith(values) {
		d.forgetIfGone(ctx, o)
	}
	return response, err
}

func (d *door) forward(ctx context.Context, c *call) (*rest.Response, error) {
	d.mu.Lock()
	d.writes = append(d.writes, c.address+" "+JSON(c.json))
	d.mu.Unlock()
	return d.session.Provider.Client.Exchange(ctx, c.Request)
}

// beginCreate records the object that a call would make. It returns nil if the call is no create.
func (d *door) beginCreate(ctx context.Context, c *call) (*Object, error) {
	s := d.session
	o := d.planned(c)
	if o == nil || slices.ContainsFunc(s.Objects(), o.hasAddressOf) && d.updates(o.Resource, c) {
		return nil, nil
	}
	if d.opts.FixedNames && !o.isOwn() {
		o.wasAbsent = o.isFree(ctx)
	}
	if err := s.begin(o, d.labelIn(c)); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotOwn, err)
	}
	if o.wasAbsent {
		o.settleHome()
	}
	if err := o.checkWrite(ctx, c.Request, true); err != nil {
		return nil, errors.Join(err, o.Forget())
	}
	return o, nil
}

// hasAddressOf reports whether two records are of the same object.
func (o *Object) hasAddressOf(other *Object) bool {
	differs := func(f *model.Field) bool {
		return !sameName(mapping.Text(o.Attrs[f.Name]), mapping.Text(other.Attrs[f.Name]))
	}
	return o.Resource.Type == other.Resource.Type && o.Addressable() && !slices.ContainsFunc(AddressFields(o.Resource), differs)
}

// isFree reports whether a create would make something new, because the server names it or nothing has its name.
func (o *Object) isFree(ctx context.Context) bool {
	if !o.Addressable() {
		return o.Resource.Table.Create.Method == http.MethodPost
	}
	read, err := o.Read(ctx)
	return err == nil && o.isAbsent(read) && !o.Resource.Table.ExcludeRead && !o.Resource.Table.AlwaysExists
}

// labelIn returns the label of the object that a call makes. The labels of its parents may be there too.
func (d *door) labelIn(c *call) string {
	prefix := d.session.Prefix
	labels := regexp.MustCompile(prefix+`\d{4}`).FindAllString(strings.ToLower(c.address+JSON(c.json)), -1)
	label := prefix
	for _, label = range labels {
		if !slices.ContainsFunc(d.session.Objects(), func(o *Object) bool { return o.record.Label == label }) {
			break
		}
	}
	return label
}

func (d *door) create(ctx context.Context, c *call, o *Object) (*rest.Response, error) {
	response, err := d.forward(ctx, c)
	if err != nil && !rest.MayHaveLanded(err) {
		return response, errors.Join(err, o.Forget())
	}
	if o.Addressable() {
		return response, err
	}
	x := &Exchange{Method: c.Method, Path: o.relative(c.URL)}
	if err == nil {
		x.Status, x.Header, x.Answer = response.Status, response.Header, decodeJSON(response.Body)
	}
	// The provider will wait for an operation itself, or look for an object whose answer was lost.
	if operation := o.Resource.Table.Operation; err != nil || operation != nil && operation.Actions.Create {
		d.unnamed[o] = x
		return response, err
	}
	// If the answer names nothing, the provider says so, and the object is later removed by its label.
	if err := o.Identify(ctx, x); errors.Is(err, ErrNotOwn) {
		return nil, err
	}
	return response, nil
}

// nameObjects finds the addresses that the answers to creates have not given at once. An object that stays
// without one is removed by its label.
func (g *Gateway) nameObjects(ctx context.Context) {
	for o, x := range g.unnamed {
		if x.Answer != nil {
			_ = o.await(ctx, x, func(waits lifecycle.Actions) bool { return waits.Create })
		}
		_ = o.Identify(ctx, x)
	}
	clear(g.unnamed)
}

// objectOf returns the object that a call changes or deletes, or nil. Of several, it is the one that is
// addressed most closely.
func (d *door) objectOf(c *call) (found *Object) {
	target := cleanPath(c.URL)
	for _, o := range slices.Backward(d.session.Objects()) {
		if o.Resource.Product.Table.Name != d.product.Table.Name || !o.Addressable() {
			continue
		}
		for _, to := range append(updateEndpoints(o.Resource), o.Resource.Table.Delete) {
			if values, matches := d.match(to, c); matches && o.agreesWith(values) && o.isNamedIn(c.Request) {
				return o
			}
		}
		// A hook may call any address below its object's, and so does IAM.
		if own := o.ownPath(); isAtOrUnder(target, own) && (found == nil || len(own) > len(found.ownPath())) {
			found = o
		}
	}
	return found
}

// rename records where a call would move the object, before it forwards the call.
func (d *door) rename(ctx context.Context, c *call, o *Object, renamed mapping.Object) (*rest.Response, error) {
	twin := &Object{Resource: o.Resource, Attrs: mapping.Copy(o.Attrs), session: d.session}
	maps.Copy(twin.Attrs, renamed)
	if d.opts.FixedNames && !twin.isOwn() {
		twin.wasAbsent = twin.isFree(ctx)
	}
	if err := d.session.begin(twin, o.record.Label); err != nil {
		return nil, fmt.Errorf("%w: after a rename, %w", ErrNotOwn, err)
	}
	response, err := d.forward(ctx, c)
	if err != nil && !rest.MayHaveLanded(err) {
		return response, errors.Join(err, twin.Forget())
	}
	if twin.wasAbsent {
		twin.settleHome()
	}
	d.forgetIfGone(ctx, o)
	return response, err
}

// forgetIfGone forgets an object that a read no longer finds. Any other is looked at again when the run
// ends, as its delete may have done nothing.
func (g *Gateway) forgetIfGone(ctx context.Context, o *Object) {
	if read, err := o.Read(ctx); err != nil || !o.isAbsent(read) || o.Forget() != nil {
		g.deleted = append(g.deleted, o)
	}
}
