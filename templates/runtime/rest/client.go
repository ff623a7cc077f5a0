// Package rest sends JSON requests, and retries them under the caller's deadline.
//
// It logs methods, addresses and statuses, and never a header or a body.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Vendor holds what differs between clouds.
type Vendor interface {
	// Authorize adds credentials to a request. It returns the secrets that it used, so that they
	// can be kept out of messages.
	Authorize(ctx context.Context, out *http.Request, req *Request, body []byte) (secrets []string, err error)
	// Explain reads a failed response.
	Explain(resp *http.Response, body []byte) *Error
	// Transient reports whether any request that gets this error should be retried.
	Transient(err *Error) bool
}

// Request is one call to an API.
type Request struct {
	Method string
	URL    string
	Body   any // nil for none
	// Service is the product's name, and Project the one that is charged for the request.
	Service string
	Project string
	// Region is the resource's, for vendors that sign for one.
	Region string

	Retry []RetryHook
	Abort []RetryHook
	// Landed is asked before a request is sent again after a failure that may have reached the
	// server. If it returns true, the request counts as done and its response is empty.
	Landed func(ctx context.Context) bool
	// Once keeps a request that may have landed from being sent again, unless a Retry hook asks for it.
	Once bool
}

// AddQuery appends a parameter to the request's address.
func (r *Request) AddQuery(name, value string) {
	separator := "?"
	if strings.Contains(r.URL, "?") {
		separator = "&"
	}
	r.URL += separator + url.QueryEscape(name) + "=" + url.QueryEscape(value)
}

// Client calls one vendor's APIs.
type Client struct {
	Vendor    Vendor
	UserAgent string
	// AttemptTimeout limits one attempt. Zero means two minutes.
	AttemptTimeout time.Duration
	// Log receives one line for each attempt.
	Log func(ctx context.Context, line string)
}

// httpClient keeps enough idle connections for Terraform's parallel calls, and follows no redirect:
// that could take a body or a key to another host.
var httpClient = func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}()

// Do sends a request until it succeeds, fails for good or runs out of time.
func (c *Client) Do(ctx context.Context, req *Request) (map[string]any, error) {
	var body []byte
	if req.Body != nil {
		var err error
		if body, err = json.Marshal(req.Body); err != nil {
			return nil, fmt.Errorf("encoding the request: %w", err)
		}
	}
	var backoff Backoff
	var last error
	for {
		response, err := c.attempt(ctx, req, body)
		switch {
		case err == nil:
			return response, nil
		case ctx.Err() != nil && last != nil:
			return nil, gaveUp(ctx, last)
		case ctx.Err() != nil || !c.retries(req, err):
			return nil, err
		}
		last = err
		if backoff.Wait(ctx) != nil {
			return nil, gaveUp(ctx, last)
		}
		if MayHaveLanded(err) && req.Landed != nil && req.Landed(ctx) {
			return map[string]any{}, nil
		}
	}
}

// gaveUp keeps the last error as text only, so that callers do not act on its status.
func gaveUp(ctx context.Context, last error) error {
	return fmt.Errorf("%w; the last attempt gave: %s", ctx.Err(), last.Error())
}

func (c *Client) retries(req *Request, err error) bool {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return interrupted(err) && !req.Once
	}
	picks := func(hook RetryHook) bool { return hook(e) }
	safe := !req.Once || !MayHaveLanded(e) || e.Status == http.StatusServiceUnavailable
	return !slices.ContainsFunc(req.Abort, picks) && (safe && c.Vendor.Transient(e) || slices.ContainsFunc(req.Retry, picks))
}

func (c *Client) attempt(ctx context.Context, req *Request, body []byte) (map[string]any, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.AttemptTimeout, 2*time.Minute))
	defer cancel()
	out, err := http.NewRequestWithContext(ctx, req.Method, req.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	out.Header.Set("User-Agent", c.UserAgent)
	if body != nil {
		out.Header.Set("Content-Type", "application/json")
	}
	secrets, err := c.Vendor.Authorize(ctx, out, req, body)
	if err != nil {
		return nil, fmt.Errorf("getting credentials: %w", err)
	}
	resp, err := httpClient.Do(out)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, fmt.Errorf("reading the response to %s %s: %w", req.Method, req.URL, err)
	}
	if c.Log != nil {
		c.Log(ctx, fmt.Sprintf("%s %s: %d", req.Method, req.URL, resp.StatusCode))
	}
	if resp.StatusCode/100 != 2 {
		e := c.Vendor.Explain(resp, data)
		if e.Status = resp.StatusCode; e.Message == "" {
			e.Message = http.StatusText(e.Status)
		}
		e.Message = Redact(e.Message, secrets)
		return nil, e
	}
	return Decode(data)
}

// Decode reads a JSON object without rounding its numbers. No data gives an empty object.
func Decode(data []byte) (map[string]any, error) {
	object := map[string]any{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the response is not a JSON object: %s", err.Error())
	}
	if object == nil {
		object = map[string]any{}
	}
	return object, nil
}
