package lifecycle

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Create makes the object. From the moment the API accepts it the attributes have an id, so a
// failure after that leaves no orphan.
func (r *Run) Create(ctx context.Context) error {
	r.Attrs = mapping.AsObject(mapping.Known(r.Attrs))
	r.Scope().FillParameters()
	makeUnique(r.Resource.Mapping.Fields, r.Attrs)
	r.Memo.Commit()
	planned := mapping.AsObject(mapping.Known(r.Attrs))

	err := r.locked(ctx, func(ctx context.Context) error {
		if err := r.create(ctx); err != nil {
			return err
		}
		return r.finishCreate(ctx, planned)
	})
	switch {
	case err == nil || r.ID() == "":
		return err
	case errors.Is(err, context.Canceled) && r.Memo.Operation != nil:
		r.Warnf("%s is still being created. The next run resumes the wait.", r.ID())
		return nil
	case len(r.unidentified()) > 0:
		return err
	}
	id := r.ID()
	if r.salvage(ctx) == nil && r.ID() != "" {
		r.Memo.Operation = nil
	} else if !operationFailed(err) {
		// It may yet appear. The next refresh waits for the operation, and then looks again.
		r.Attrs["id"] = id
	}
	return err
}

// operationFailed reports whether an error is an operation's own verdict, and not a fault in
// asking for it.
func operationFailed(err error) bool {
	failure, ok := errors.AsType[*rest.Error](err)
	return ok && failure.Status == 0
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

func (r *Run) create(ctx context.Context) error {
	res := r.Resource
	if res.Hooks.CustomCreate != nil {
		err := res.Hooks.CustomCreate(ctx, r)
		if err == nil && r.ID() == "" {
			r.setID()
		}
		return err
	}
	req, err := r.createRequest(ctx)
	if err != nil {
		return err
	}
	response, err := r.send(ctx, req, res.Hooks.PreCreate)
	if err != nil {
		// With no answer, or a gateway's, the create may still have landed.
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), graceTime)
		defer cancel()
		if rest.MayHaveLanded(err) && req.Landed != nil && req.Landed(grace) {
			r.setID()
		} else if req.Once && (rest.IsNetwork(err) || rest.Status(err) >= http.StatusInternalServerError) {
			return fmt.Errorf("%w; if the API made the object all the same, import it", err)
		}
		return err
	}
	r.Response = response
	r.setID()
	if res.Operation == nil || !res.Operation.Actions.Create {
		return r.identify(r.unwrap(response))
	}
	err = r.awaitCreate(ctx, response)
	if err != nil && ctx.Err() == nil {
		err = errors.Join(err, r.step(ctx, res.Hooks.PostCreateFailure))
	}
	return err
}

func (r *Run) createRequest(ctx context.Context) (*rest.Request, error) {
	res := r.Resource
	body, err := r.Scope().CreateBody()
	if err != nil {
		return nil, err
	}
	req, err := r.request(r.Scope(), res.Create, wrap(res.RequestWrapper, body))
	if err != nil {
		return nil, err
	}
	if res.Nested != nil && res.Nested.Patch {
		if err := r.patchNested(ctx, req, addItem); err != nil {
			return nil, err
		}
	}
	r.addToken(req)
	// If the server chooses the name, a second request would make a second object.
	req.Once = req.Method == http.MethodPost && res.IdempotencyToken == "" && len(r.unidentified()) > 0
	if res.CheckAbsent {
		if _, err := r.Fetch(ctx); err == nil {
			return nil, fmt.Errorf("%s already exists; import it to manage it", r.Scope().Render(res.Mapping.ID))
		} else if !rest.IsNotFound(err) {
			return nil, err
		}
		req.Landed = func(ctx context.Context) bool {
			_, err := r.Fetch(ctx)
			return err == nil
		}
	}
	return req, nil
}

func (r *Run) setID() { r.Attrs["id"] = r.Scope().Render(r.Resource.Mapping.ID) }

// unidentified lists the fields that address the object and that the server has yet to choose.
func (r *Run) unidentified() mapping.Fields {
	names := mapping.Placeholders(r.Resource.Mapping.ID + r.Resource.Read.Path)
	if nested := r.Resource.Nested; nested != nil {
		names = append(names, nested.Identity...)
	}
	return slices.DeleteFunc(slices.Clone(r.Resource.Mapping.Fields), func(f *mapping.Field) bool {
		return !slices.Contains(names, f.Name) || !f.Computed && !f.Output || !mapping.IsEmpty(r.Attrs[f.Name]) || f.API == ""
	})
}

// identify takes the parts of the id that the server chose from a create's response.
func (r *Run) identify(object mapping.Object) (err error) {
	missing := r.unidentified()
	if len(missing) == 0 {
		return nil
	}
	if decode := r.Resource.Mapping.Decoder; decode != nil && object != nil {
		if object, err = decode(r.Scope(), object); err != nil {
			return err
		}
	}
	s := r.Scope()
	s.Fields = nil
	for _, f := range missing {
		readable := *f
		readable.NoRead = false
		s.Fields = append(s.Fields, &readable)
	}
	attrs, err := s.Flatten(object)
	if err == nil {
		r.Attrs = attrs
		r.setID()
	}
	return err
}

// awaitCreate waits for a create's operation. If the wait is cut short, the memo keeps the
// operation for the next run.
func (r *Run) awaitCreate(ctx context.Context, response mapping.Object) error {
	op := r.Resource.Operation
	finished, err := r.Await(ctx, response)
	r.Memo.Operation = nil
	saved := ""
	if err != nil && !operationFailed(err) {
		r.Memo.Operation = withoutDetail(response, op.ID)
	}
	if errors.Is(err, context.Canceled) {
		saved = r.operationID(response)
	}
	if op.SaveAs != "" {
		r.Attrs[op.SaveAs] = saved
	}
	if failure, ok := errors.AsType[*rest.Error](err); ok && operationFailed(err) && (len(r.unidentified()) > 0 || alreadyExists(failure)) {
		// Either nothing was made, or the object is someone else's and must not be destroyed.
		r.Attrs["id"] = nil
	}
	if err != nil {
		return err
	}
	if r.operationID(response) != "" {
		finished = mapping.AsObject(finished["response"])
	}
	return r.identify(finished)
}

// withoutDetail keeps what finds an operation again. The rest may echo the request's secrets.
func withoutDetail(operation mapping.Object, idPath string) mapping.Object {
	kept := mapping.Object{}
	for k, v := range operation {
		if text, ok := v.(string); ok {
			kept[k] = text
		}
	}
	mapping.Put(kept, idPath, mapping.Dig(operation, idPath))
	return kept
}

func alreadyExists(e *rest.Error) bool {
	const rpcAlreadyExists = "6"
	return e.Has(rpcAlreadyExists, "409", "ALREADY_EXISTS", "RESOURCE_ALREADY_EXISTS")
}

// finishCreate waits for the object, reads it, and sends what a create cannot carry.
func (r *Run) finishCreate(ctx context.Context, planned mapping.Object) error {
	if err := r.awaitReady(ctx); err != nil {
		if errors.Is(err, context.Canceled) {
			r.Memo.Operation = mapping.Object{}
		}
		return err
	}
	if poll := r.Resource.Poll; poll != nil && poll.Actions.Create {
		if err := r.poll(ctx, poll.Existence); err != nil {
			return err
		}
	}
	if err := r.step(ctx, r.Resource.Hooks.PostCreate); err != nil {
		return err
	}
	if err := r.readBack(ctx); err != nil {
		return err
	}
	return r.followUp(ctx, planned)
}
