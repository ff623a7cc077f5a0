package lifecycle

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// creation is a create in progress, with what is known so far.
type creation struct {
	*Run
	planned mapping.Object
	// wasAbsent is true if a read has shown that nothing was at the address. Only then is an object
	// that is found there later known to be this one.
	wasAbsent bool
	// sent is true once the request may have reached the API, and refused if the API has turned it down.
	sent, refused bool
	// lost is why the API's answer is not known, if it is not.
	lost error
}

// Create makes the object. If it fails, either the attributes have an id, or nothing was made, or
// the error says how to find what may have been.
func (r *Run) Create(ctx context.Context) error {
	r.Attrs = mapping.Copy(r.Attrs)
	r.Scope().FillParameters()
	makeUnique(r.Resource.Mapping.Fields, r.Attrs)
	r.Private.Commit()
	r.Private.Created = true
	c := &creation{Run: r, planned: mapping.Copy(r.Attrs)}
	if r.addressable() && r.Resource.Hooks.CustomCreate == nil {
		release, err := r.claimName(ctx)
		if err != nil {
			return err
		}
		defer release()
	}
	err := r.locked(ctx, func(ctx context.Context) error {
		if err := c.start(ctx); err != nil {
			return err
		}
		return c.finish(ctx)
	})
	if err != nil {
		return c.fail(ctx, err)
	}
	return nil
}

// makeUnique fills the unset fields that are made from a prefix, at any depth.
func makeUnique(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		if f.UniqueFrom != "" && attrs != nil && mapping.IsEmpty(attrs[f.Name]) {
			const suffixLength = 9
			attrs[f.Name] = cmp.Or(mapping.Text(attrs[f.UniqueFrom]), "terraform-") + strings.ToLower(rand.Text()[:suffixLength])
		}
		for _, item := range mapping.Items(attrs[f.Name]) {
			makeUnique(f.Fields, mapping.AsObject(item))
		}
	}
}

// start sends the create and waits for its operation.
func (c *creation) start(ctx context.Context) error {
	res := c.Resource
	if res.Hooks.CustomCreate != nil {
		err := res.Hooks.CustomCreate(ctx, c.Run)
		if err == nil && c.ID() == "" {
			c.setID()
		}
		return err
	}
	req, err := c.createRequest(ctx)
	if err != nil {
		return err
	}
	if err := c.checkAbsent(ctx, req); err != nil {
		return err
	}
	response, err := c.sendCreate(ctx, req)
	if err != nil {
		return c.find(ctx, err)
	}
	c.Response = response
	if res.Operation == nil || !res.Operation.Actions.Create {
		return c.acceptAnswer(response)
	}
	err = c.awaitOperation(ctx, response)
	if err != nil && ctx.Err() == nil {
		err = errors.Join(err, c.runHook(ctx, res.Hooks.PostCreateFailure))
	}
	return err
}

func (c *creation) createRequest(ctx context.Context) (*rest.Request, error) {
	res := c.Resource
	body, err := c.createBody()
	if err != nil {
		return nil, err
	}
	req, err := c.request(c.Scope(), res.Create, nil)
	if err != nil {
		return nil, err
	}
	if body != nil || res.RequestWrapper != "" {
		req.Body = wrap(res.RequestWrapper, body)
	}
	if res.Nested != nil && res.Nested.Patch {
		if err := c.patchNested(ctx, req, addItem); err != nil {
			return nil, err
		}
		c.wasAbsent = true
	}
	c.addToken(req)
	c.Request = req
	if err := c.runHook(ctx, res.Hooks.PreCreate); err != nil {
		return nil, err
	}
	// If the server chooses the name, a second request would make a second object.
	serverNames := !c.addressable() || res.ExcludeRead
	req.Once = req.Method == http.MethodPost && res.IdempotencyToken == "" && serverNames
	return req, nil
}

// accept takes the object that the API has answered with, which may be empty.
func (c *creation) accept(object mapping.Object, serverNames bool) error {
	if err := c.identify(object); err != nil {
		return err
	}
	if !c.addressable() {
		return errors.New("the API accepted the create, but did not say what the object is called")
	}
	c.setID()
	c.Provider.made.Store(c.key(), true)
	// A write to an item may answer with its parent.
	if c.Resource.Nested == nil || serverNames {
		c.noteAnswer(object, true)
	}
	return nil
}

// identify takes the parts of the address that the server chose from its answer.
func (r *Run) identify(object mapping.Object) error {
	unnamed := r.unknownAddressFields()
	if len(unnamed) == 0 || len(object) == 0 {
		return nil
	}
	if decoder := r.Resource.Mapping.Decoder; decoder != nil {
		var err error
		if object, err = decoder(r.Scope(), mapping.Copy(object)); err != nil {
			return err
		}
	}
	read, err := readFields(r.Scope(), object, unnamed...)
	if err != nil {
		return err
	}
	maps.Copy(r.Attrs, read)
	for _, f := range unnamed {
		if !f.In(object) && mapping.IsEmpty(read[f.Name]) {
			r.Attrs[f.Name] = nil // a number that is missing is not 0
		}
	}
	return nil
}

// awaitOperation waits for a create's operation. If the wait is cut short, private state keeps the
// operation for the next run.
func (c *creation) awaitOperation(ctx context.Context, response mapping.Object) error {
	finished, err := c.Await(ctx, response)
	if errors.Is(err, errNoOperation) && c.checkObject(c.answered(response)) == nil {
		return c.accept(c.answered(response), !c.addressable()) // the API has done the work at once
	}
	switch {
	case err == nil:
		c.setPending(nil)
		return c.accept(mapping.AsObject(finished["response"]), !c.addressable())
	case lostTrack(err):
		return c.find(ctx, err)
	case operationFailed(err):
		// The object may be half made. It is someone else's if that is why the operation failed.
		c.refused = alreadyExists(err) || !c.addressable()
		if !c.refused && (c.wasAbsent || c.Resource.AlwaysExists) {
			c.setID()
		}
	case c.wasAbsent || c.Resource.AlwaysExists || !c.addressable():
		c.setID()
		c.setPending(response)
	}
	return err
}

// finish waits for the object, reads it, and sends what a create cannot carry.
func (c *creation) finish(ctx context.Context) error {
	res := c.Resource
	if err := c.awaitReady(ctx); err != nil {
		if errors.Is(err, context.Canceled) {
			c.setPending(mapping.Object{})
		}
		return err
	}
	if poll := res.Poll; poll != nil && poll.Actions.Create {
		if err := c.pollExistence(ctx); err != nil {
			return err
		}
	}
	if err := c.runHook(ctx, res.Hooks.PostCreate); err != nil {
		return err
	}
	idIncomplete := slices.ContainsFunc(c.unknownAddressFields(), func(f *mapping.Field) bool {
		return slices.Contains(mapping.Placeholders(res.Mapping.ID), f.Name)
	})
	if err := c.readBack(ctx); err != nil {
		return err
	}
	if idIncomplete {
		c.setID()
	}
	if err := c.checkSecrets(); err != nil {
		return err
	}
	if err := c.followUp(ctx, c.planned); err != nil {
		return err
	}
	c.warnOfDifferences(c.differences(c.planned, nil))
	return nil
}

// checkSecrets fails a create whose answer is lost along with a secret that no read shows. The
// object is then tainted, and its replacement has a new one.
func (c *creation) checkSecrets() error {
	if len(c.answers) > 0 || c.Resource.Hooks.CustomCreate != nil {
		return nil
	}
	missing := strings.Join(missingSecrets(c.Scope()), ", ")
	switch {
	case missing == "":
	case c.lost != nil:
		return fmt.Errorf("the object was made, but the answer that held %s was lost, and no read shows it: %w", missing, c.lost)
	case len(c.Response) == 0:
		c.Warnf("%s has no %s: the API's answer to the create was empty, and no read shows it.", c.ID(), missing)
	}
	return nil
}

// fail settles what state holds after an error.
func (c *creation) fail(ctx context.Context, err error) error {
	if c.ID() == "" {
		return c.withAdvice(ctx, err)
	}
	pending := c.Private.Operation != nil
	if pending && errors.Is(err, context.Canceled) && c.Resource.Hooks.PostCreate == nil && c.lost == nil {
		c.leaveFollowUp()
		c.keepAnswered()
		c.Warnf("%s is still being created. The next run resumes the wait.", c.ID())
		return nil
	}
	if !c.addressable() {
		return c.withAdvice(ctx, err) // the next run learns the name from the operation
	}
	id := c.ID()
	if c.readAfterFailure(ctx) != nil {
		c.keepAnswered()
	}
	if c.ID() != "" || operationFailed(err) {
		return err
	}
	// An object that the API has vouched for may yet appear. The next refresh looks again.
	if pending || len(c.answers) > 0 || c.Resource.Hooks.CustomCreate != nil {
		c.Attrs["id"] = id
		c.keepAnswered()
	}
	return c.withAdvice(ctx, err)
}

// leaveFollowUp takes out of state the values that only an update after the create would have sent.
// No read shows that they are missing, so the next plan could not tell otherwise.
func (c *creation) leaveFollowUp() {
	for _, f := range c.Resource.Mapping.Fields {
		if (f.AfterCreate || hasRouteAfterCreate(f)) && f.ReadPath() == "" && !f.ForceNew {
			c.Attrs[f.Name] = nil
		}
	}
}
