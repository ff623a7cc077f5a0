package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file deals with a create whose outcome is in doubt, so that no object is made twice or
// orphaned, and none that was there before is taken over.

// checkAbsent reads the object's address before the create, and refuses an object that is there.
func (c *creation) checkAbsent(ctx context.Context, create *rest.Request) error {
	res := c.Resource
	if c.wasAbsent || res.AlwaysExists || res.ExcludeRead || !c.addressable() {
		return nil
	}
	// A POST to a collection is refused if the name is taken. Any other create would overwrite the object.
	toOwnAddress := res.Nested == nil && pathPart(res.Create.Path) == pathPart(res.Read.Path)
	overwrites := create.Method != http.MethodPost || toOwnAddress
	fetch := c.Fetch
	if overwrites {
		fetch = c.fetchConfirmed
	}
	_, err := fetch(ctx)
	switch {
	case err == nil:
		return fmt.Errorf("%s already exists; import it to manage it", c.address())
	case rest.IsNotFound(err):
		c.wasAbsent = true
	case !overwrites && (rest.IsRefusal(err) || rest.Status(err) == http.StatusNotFound):
		// Some APIs answer 403, or a page, for what does not exist. The create's own answer will have to do.
	default:
		return fmt.Errorf("checking that %s does not exist yet: %w", c.address(), err)
	}
	return nil
}

// sendCreate sends the request. Before each retry it makes sure that no attempt has made the object.
func (c *creation) sendCreate(ctx context.Context, req *rest.Request) (mapping.Object, error) {
	inDoubt := false
	req.BeforeRetry = func(ctx context.Context, failure error) error {
		c.sent = true
		inDoubt = inDoubt || rest.MayHaveLanded(failure)
		if req.Once && c.Resource.isAsync() && rest.Sleep(ctx, Patience) != nil {
			return failure
		}
		if req.Once {
			// An API that refuses to list its objects leaves only its word that it has made none.
			ids, err := c.lookalikes(ctx)
			listingFailed := err != nil && !rest.IsRefusal(err) && !isRouteMissing(err)
			if len(ids) > 0 || listingFailed {
				inDoubt = true
				return failure
			}
		}
		// With a token, a repeat is harmless and brings the answer that was lost.
		if inDoubt && c.wasAbsent && c.Resource.IdempotencyToken == "" {
			if _, err := c.Fetch(ctx); !rest.IsNotFound(err) {
				return failure
			}
		}
		return nil
	}
	response, err := c.sendWrite(ctx, req)
	inDoubt = inDoubt || err == nil || rest.MayHaveLanded(err)
	c.sent = c.sent || inDoubt || rest.IsRefusal(err)
	c.refused = !inDoubt
	return response, err
}

// find looks for the object after a create whose answer does not say whether it was made. If it is
// there, the create goes on. Otherwise find returns the failure.
func (c *creation) find(ctx context.Context, failure error) error {
	if c.refused || !c.wasAbsent {
		return failure
	}
	looking, cancel := Aftermath(ctx)
	defer cancel()
	if _, err := c.fetchNew(looking); err != nil {
		return failure
	}
	c.setID()
	c.lost = failure
	if ctx.Err() != nil {
		return failure
	}
	c.Warnf("%s was made, although the API did not confirm it: %v", c.ID(), failure)
	return nil
}

// withAdvice adds to a failure how to find the object, if it may exist without being in state.
func (c *creation) withAdvice(ctx context.Context, failure error) error {
	if !c.sent || alreadyExists(failure) && operationFailed(failure) {
		return failure
	}
	looking, cancel := Aftermath(ctx)
	defer cancel()
	if !c.addressable() {
		if ids, _ := c.lookalikes(looking); len(ids) > 0 {
			return fmt.Errorf("%w\nThe object may exist all the same. This matches what was sent: %s. "+
				"If it is the one, import it; applying again would make another", failure, strings.Join(ids, ", "))
		}
		if c.refused {
			return fmt.Errorf("%w\nIf the API made the object all the same, %s", failure, c.howToFind())
		}
		return fmt.Errorf("%w\nThe object may exist all the same, and applying again would make another. Before that, %s", failure, c.howToFind())
	}
	if c.refused && c.wasAbsent {
		_, err := c.fetchConfirmed(looking)
		switch {
		case rest.IsNotFound(err) && c.Resource.isAsync():
			return fmt.Errorf("%w\nIf the object appears all the same, import it as %s", failure, c.importID())
		case rest.IsNotFound(err):
			return failure
		}
	}
	return fmt.Errorf("%w\nThe object may exist all the same. If it does and it is yours, import it as %s", failure, c.importID())
}

// importID gives an id that import accepts for the object, with ... for the parts that are not known.
func (r *Run) importID() string {
	formats := append(slices.Clip(r.Resource.ImportFormats), r.Resource.Mapping.ID)
	unknown := mapping.Object{}
	for _, f := range r.unknownAddressFields() {
		unknown[f.Name] = "..."
	}
	return r.Scope().With(unknown).Render(formats[0])
}

func (r *Run) howToFind() string {
	return fmt.Sprintf("look for it under %s, and import it as %s", r.Scope().Render(pathPart(r.Resource.Create.Path)), r.importID())
}

// forgetUnnamed drops an object from state whose name was never learnt, since no request can reach it.
func (r *Run) forgetUnnamed() {
	r.Warnf("The API never said what this object is called, so it leaves state. It may exist: %s.", r.howToFind())
	r.Attrs["id"] = nil
}

// lookalikes lists the objects in the collection that have all the planned values, as ids to import.
// They are named and never adopted, as one may be someone else's.
func (c *creation) lookalikes(ctx context.Context) ([]string, error) {
	res := c.Resource
	if res.ExcludeRead || c.addressable() {
		return nil, nil
	}
	req, err := c.request(c.Scope(), Endpoint{http.MethodGet, pathPart(res.Create.Path)}, nil)
	if err != nil {
		return nil, err
	}
	req.Abort = []rest.RetryHook{func(e *rest.Error) bool { return e.Status != http.StatusTooManyRequests }}
	var ids []string
	for p, err := range c.walk(ctx, req, c.listPage(listedItems)) {
		if err != nil {
			return ids, err
		}
		for _, item := range p.items {
			if id := c.lookalike(mapping.AsObject(item)); id != "" && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids, nil
}

// isRouteMissing picks the answers that a server or its router gives to a request that it does not serve.
func isRouteMissing(err error) bool {
	return slices.Contains([]int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, rest.Status(err))
}

// lookalike gives the import id of a listed object, or "" if it cannot be the one that was sent.
func (c *creation) lookalike(object mapping.Object) string {
	other := &Run{Provider: c.Provider, Resource: c.Resource, Attrs: mapping.Copy(c.planned), Private: &mapping.PrivateState{}}
	if other.identify(object) != nil || !other.addressable() {
		return ""
	}
	if _, another := c.Provider.made.Load(other.key()); another {
		return "" // another resource of this run has made it
	}
	object, err := other.decode(object)
	if err != nil {
		return ""
	}
	if other.Attrs, err = other.Scope().Flatten(object); err != nil {
		return ""
	}
	other.Scope().HideServerValues(c.planned, other.Private)
	sent := mapping.Copy(c.planned)
	for _, f := range c.Resource.Mapping.Fields {
		if f.AfterCreate {
			sent[f.Name] = nil
		}
	}
	for _, d := range other.differences(sent, nil) {
		if d.written {
			return ""
		}
	}
	return other.importID()
}

func alreadyExists(err error) bool {
	const rpcAlreadyExists = "6"
	e, ok := errors.AsType[*rest.Error](err)
	return ok && e.Has(rpcAlreadyExists, "409", "ALREADY_EXISTS", "RESOURCE_ALREADY_EXISTS")
}
