package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// removalTime limits the removal of one object, which an interrupt does not end.
const removalTime = 10 * time.Minute

// Close removes the run's objects. If any is left, the error names it, and the journal stays for a sweep.
func (s *Session) Close(ctx context.Context) error {
	left := s.removeAll(context.WithoutCancel(ctx), (*Object).Remove)
	if left != nil {
		left = fmt.Errorf("these objects may be left; tfloom sweep tries again:\n%w", left)
	}
	return errors.Join(left, s.journal.close(left != nil))
}

// removeAll removes children before their parents. What fails is tried again at the end, when it may have
// gone with its parent or no longer be in use.
func (s *Session) removeAll(ctx context.Context, remove func(*Object, context.Context) error) (left error) {
	for range 2 {
		left = nil
		for _, o := range slices.Backward(s.Objects()) {
			removing, cancel := context.WithTimeout(ctx, removalTime)
			if err := remove(o, removing); err != nil {
				left = errors.Join(left, fmt.Errorf("%s: %w", o, err))
			}
			cancel()
		}
	}
	return left
}

// String names the object for a message.
func (o *Object) String() string {
	if !o.Addressable() {
		return fmt.Sprintf("%s with %s in it", o.Resource.Type, o.record.Label)
	}
	return o.Resource.Type + " " + o.run().Scope().Render(o.Resource.Table.Mapping.ID)
}

// Delete sends the delete, and forgets the object if it succeeds.
func (o *Object) Delete(ctx context.Context) (*Exchange, error) {
	table := o.Resource.Table
	x, err := o.send(ctx, table.Delete, nil, table.Hooks.PreDelete, nil)
	if err == nil {
		err = o.await(ctx, x, func(waits lifecycle.Actions) bool { return waits.Delete })
	}
	if err != nil || !x.OK() {
		return x, err
	}
	return x, o.Forget()
}

// Remove makes sure that the object is gone.
func (o *Object) Remove(ctx context.Context) error {
	table := o.Resource.Table
	goesWithParent := table.Delete.Method == "" || table.Nested != nil && table.Nested.Patch
	switch {
	case o.record.Gone:
		return nil
	case goesWithParent:
		return o.Forget()
	case !o.Addressable():
		return o.removeByLabel(ctx)
	}
	x, err := o.Delete(ctx)
	if err != nil || x.OK() {
		return err
	}
	// The answer for what is gone already varies, and a 404 may only mean that the address is wrong.
	if read, err := o.Read(ctx); err != nil || !o.isAbsent(read) {
		return errors.New(x.String())
	}
	return o.forgetUnlessListed(ctx)
}

// forgetUnlessListed is for an object that is not at its address.
func (o *Object) forgetUnlessListed(ctx context.Context) error {
	listed, _ := o.lookFor(ctx) // many collections cannot be listed
	isLiving := func(item mapping.Object) bool { return !o.isAbsent(&Exchange{Answer: item}) }
	if slices.ContainsFunc(listed, isLiving) {
		return errors.New("it is not at its address, but its collection lists its label, so the address may be wrong")
	}
	return o.Forget()
}

// isAbsent reports whether a read shows that the object is not there.
func (o *Object) isAbsent(read *Exchange) bool {
	if !read.OK() {
		transform := o.Resource.Table.Hooks.ReadError
		meansGone := transform != nil && rest.IsNotFound(transform(read.Refusal))
		return meansGone || read.Status == http.StatusNotFound || read.Status == http.StatusGone
	}
	_, object := o.Locate(read.Answer)
	if decoder := o.Resource.Table.Mapping.Decoder; decoder != nil && object != nil {
		decoded, err := decoder(o.run().Scope(), object)
		return err == nil && decoded == nil
	}
	return mapping.IsEmpty(read.Answer)
}

// removeByLabel removes an object whose create was never answered.
func (o *Object) removeByLabel(ctx context.Context) error {
	found, err := o.lookFor(ctx)
	if err != nil && !o.hasOwnParent() && !rest.IsNotFound(err) {
		return err
	}
	for _, object := range found {
		named := &Object{Resource: o.Resource, Attrs: mapping.Copy(o.Attrs), session: o.session, record: new(*o.record)}
		named.takeNames(object)
		if !named.Addressable() {
			return errors.New("its collection lists it, but does not say what it is called")
		}
		named.record.Number = 0
		if err := named.Remove(ctx); err != nil {
			return err
		}
	}
	return o.Forget()
}
