package iam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// request addresses one of the policy's methods.
func (p *Parent) request(run *lifecycle.Run, to lifecycle.Endpoint, body mapping.Object) (*rest.Request, error) {
	parts, err := p.Locate(run.Provider.Settings, run.Attrs)
	if err != nil {
		return nil, err
	}
	located := *run
	located.Attrs = parts
	url, err := located.URL(located.Scope(), p.Path+to.Path)
	return located.NewRequest(to.Method, url, body), err
}

func (p *Parent) fetchRequest(run *lifecycle.Run) (*rest.Request, error) {
	req, err := p.request(run, p.Fetch, nil)
	switch {
	case err != nil || p.VersionIn == "":
	case p.VersionIn[0] == '?':
		req.AddQuery(p.VersionIn[1:], strconv.Itoa(p.Version))
	default:
		body := mapping.Object{}
		mapping.Put(body, p.VersionIn, p.Version)
		req.Body = body
	}
	return req, err
}

// fetch returns the policy, and the object that holds it with its etag.
func (p *Parent) fetch(ctx context.Context, run *lifecycle.Run) (*Policy, mapping.Object, error) {
	req, err := p.fetchRequest(run)
	if err != nil {
		return nil, nil, err
	}
	object, err := run.Provider.Client.Do(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	policy, err := policyOf(object)
	return policy, object, err
}

// set writes a policy over the object that was read, whose etag makes the write fail if another
// has come between.
func (p *Parent) set(ctx context.Context, run *lifecycle.Run, policy *Policy, body mapping.Object) error {
	body["version"] = p.Version
	delete(body, "bindings")
	delete(body, "auditConfigs")
	if len(policy.Bindings) > 0 {
		body["bindings"] = policy.Bindings
	}
	if len(policy.AuditConfigs) > 0 {
		body["auditConfigs"] = policy.AuditConfigs
	}
	if p.Wrapper != "" {
		body = mapping.Object{p.Wrapper: body}
		if p.Mask != "" {
			body["updateMask"] = p.Mask
		}
	}
	req, err := p.request(run, p.Set, body)
	if err == nil {
		_, err = run.Provider.Client.Do(ctx, req)
	}
	return err
}

// changes applies an edit, and reports whether it made a difference.
func changes(policy *Policy, edit func(*Policy)) bool {
	before := policy.String()
	edit(policy)
	return policy.String() != before
}

// modify reads the policy, edits it and writes it back, again if another writer came between.
// Within one provider, writers take turns.
func (p *Parent) modify(ctx context.Context, run *lifecycle.Run, edit func(*Policy)) error {
	path, err := p.PathOf(run.Provider.Settings, run.Attrs)
	if err != nil {
		return err
	}
	release, err := run.Provider.Lock(ctx, "the policy of "+p.Product.Name+" "+path)
	if err != nil {
		return err
	}
	defer release()
	const attempts = 15
	var backoff rest.Backoff
	for attempt := 1; ; attempt++ {
		policy, object, err := p.fetch(ctx, run)
		if rest.IsNotFound(err) {
			policy, object, err = p.fetch(ctx, run) // a delete ends here, so a second answer must agree
		}
		if err != nil && attempt > 1 && !rest.IsNotFound(err) {
			return fmt.Errorf("%s; %w", err.Error(), errUnconfirmed)
		} else if err != nil {
			return err
		}
		before := policy.String()
		if !changes(policy, edit) {
			return nil
		}
		err = p.set(ctx, run, policy, object)
		status := rest.Status(err)
		if !rest.IsRefusal(err) || status != http.StatusConflict && status != http.StatusPreconditionFailed {
			return p.confirm(ctx, run, edit, before, err)
		}
		if attempt == attempts || backoff.Wait(ctx) != nil {
			return p.confirm(ctx, run, edit, before, fmt.Errorf("others kept changing the policy of %s: %w", path, err))
		}
	}
}

// errUnconfirmed marks the failure of a write that may have changed the policy all the same.
var errUnconfirmed = errors.New("the policy may have changed all the same")

// confirm reads the policy after a write, whatever the answer to that was, and says how the write went.
// before is the policy that was written over, and failure the write's error.
func (p *Parent) confirm(ctx context.Context, run *lifecycle.Run, edit func(*Policy), before string, failure error) error {
	ctx, cancel := lifecycle.Aftermath(ctx)
	defer cancel()
	var backoff rest.Backoff
	for start := time.Now(); ; {
		policy, _, err := p.fetch(ctx, run)
		untouched := err == nil && policy.String() == before
		switch {
		case err == nil && !changes(policy, edit):
			return nil
		case err == nil && failure != nil:
			// A 404 is given as text, since the policy is there.
			return errors.New(failure.Error())
		case time.Since(start) <= lifecycle.Patience && backoff.Wait(ctx) == nil:
			continue
		case rest.IsNotFound(err) && rest.IsNotFound(failure):
			return failure
		case err != nil:
			return fmt.Errorf("%s; %w", cmp.Or(failure, err).Error(), errUnconfirmed)
		case untouched:
			return errors.New("the API accepted the policy, but has left it as it was")
		}
		return nil // the server has respelt the edit, or another writer has followed
	}
}
