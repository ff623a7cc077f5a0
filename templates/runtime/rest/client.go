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
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Vendor holds what differs between clouds.
type Vendor interface {
	// Authorize adds credentials to a request. It returns the secrets that it used, so that they
	// can be kept out of messages.
	Authorize(ctx context.Context, out *http.Request, req *Request, body []byte) (secrets []string, err error)
	// Explain reads a failed response. It marks one that is not in the API's form as Foreign.
	Explain(resp *http.Response, body []byte) *Error
	// Transient reports whether any request that gets this error should be retried.
	Transient(err *Error) bool
}

// Request is one call to an API.
type Request struct {
	Method string
	URL    string
	Body   any // nil for none
	// Header has more headers to send. It cannot replace the provider's credentials.
	Header http.Header
	// Service is the product's name.
	Service string
	// Settings has the resource's own value for each of the provider's settings that it may overrule.
	// A vendor signs or charges a request by them.
	Settings map[string]string

	// WantBody makes a success with no body an error. Otherwise it gives an empty object.
	WantBody bool
	// ListKey lets the response be a JSON array, which is then given under this key.
	ListKey string
	// AnyJSON takes a success that holds an array, a single value or the name of its status for one with
	// no body. AnyText does so for any plain text, though not for a page or for JSON that is cut off.
	AnyJSON, AnyText bool

	Retry []RetryHook
	Abort []RetryHook
	// Once keeps a request that may have landed from being sent again, whatever rule would retry it.
	Once bool
	// BeforeRetry is called with each failure that is about to be retried. If it returns an error,
	// the request ends with that.
	BeforeRetry func(ctx context.Context, failure error) error
	// OnReply is called with the response to each attempt, whatever its status.
	OnReply func(*Response)
}

// AddQuery appends a parameter to the request's address.
func (r *Request) AddQuery(name, value string) {
	separator := "?"
	if strings.Contains(r.URL, "?") {
		separator = "&"
	}
	r.URL += separator + url.QueryEscape(name) + "=" + url.QueryEscape(value)
}

// String names the request for a log or a message.
func (r *Request) String() string { return r.Method + " " + Redact(r.URL, nil) }

// Client calls one vendor's APIs.
type Client struct {
	Vendor    Vendor
	UserAgent string
	// AttemptTimeout limits one attempt. Zero means two minutes.
	AttemptTimeout time.Duration
	// Transport, if set, takes the place of the default one.
	Transport http.RoundTripper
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

// Do sends a request until it succeeds, fails for good or runs out of time. It returns the JSON object
// in the response.
func (c *Client) Do(ctx context.Context, req *Request) (map[string]any, error) {
	got, err := c.send(ctx, req)
	if err != nil {
		return nil, err
	}
	return got.object(req)
}

// Exchange is Do for a caller that wants the last response whole, whatever its status. A failed one comes
// with its *Error. The error is redacted and the response is not. Without an answer, the response is nil.
func (c *Client) Exchange(ctx context.Context, req *Request) (*Response, error) {
	got, err := c.send(ctx, req)
	return got.Response, err
}

func (c *Client) send(ctx context.Context, req *Request) (received, error) {
	var body []byte
	if req.Body != nil {
		var err error
		if body, err = json.Marshal(req.Body); err != nil {
			return received{}, unsent{fmt.Errorf("encoding the request: %w", err)}
		}
	}
	var backoff Backoff
	var last error
	for {
		got, err := c.attempt(ctx, req, body)
		switch {
		case err == nil:
			return got, nil
		case ctx.Err() != nil && last != nil:
			return got, gaveUp(ctx, last)
		case ctx.Err() != nil || !c.retries(req, err):
			return got, err
		}
		last = err
		if err := pause(ctx, &backoff, last); err != nil {
			return got, err
		}
		if req.BeforeRetry != nil {
			if err := req.BeforeRetry(ctx, last); err != nil {
				return got, err
			}
		}
	}
}

// pause waits before a retry, for as long as the server has asked if it has.
func pause(ctx context.Context, backoff *Backoff, failure error) error {
	if e, ok := errors.AsType[*Error](failure); ok && e.RetryAfter > 0 {
		if deadline, limited := ctx.Deadline(); limited && time.Until(deadline) < e.RetryAfter {
			return fmt.Errorf("%w; the server asks for a wait of %s, which would pass the timeout", failure, e.RetryAfter)
		}
		if Sleep(ctx, e.RetryAfter) != nil {
			return gaveUp(ctx, failure)
		}
		return nil
	}
	if backoff.Wait(ctx) != nil {
		return gaveUp(ctx, failure)
	}
	return nil
}

// gaveUp keeps the last error as text only, so that callers do not act on its status.
func gaveUp(ctx context.Context, last error) error {
	return fmt.Errorf("%w; the last attempt gave: %s", ctx.Err(), last.Error())
}

func (c *Client) retries(req *Request, err error) bool {
	// A 429 is a refusal whoever sends it, as a rate limit is often a gateway's.
	if req.Once && MayHaveLanded(err) && Status(err) != http.StatusTooManyRequests {
		return false
	}
	e, answered := errors.AsType[*Error](err)
	if !answered {
		return interrupted(err)
	}
	picks := func(hook RetryHook) bool { return hook(e) }
	if slices.ContainsFunc(req.Abort, picks) {
		return false
	}
	return c.Vendor.Transient(e) || slices.ContainsFunc(req.Retry, picks)
}

func (c *Client) attempt(ctx context.Context, req *Request, body []byte) (received, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.AttemptTimeout, 2*time.Minute))
	defer cancel()
	out, err := http.NewRequestWithContext(ctx, req.Method, req.URL, bytes.NewReader(body))
	if err != nil {
		// The library's own message would repeat the address, password and all.
		return received{}, unsent{fmt.Errorf("%s is not a valid request", req)}
	}
	out.Header.Set("User-Agent", c.UserAgent)
	if body != nil {
		out.Header.Set("Content-Type", "application/json")
	}
	if err := addHeaders(out, req.Header); err != nil {
		return received{}, unsent{err}
	}
	secrets, err := c.Vendor.Authorize(ctx, out, req, body)
	if err != nil {
		return received{}, unsent{fmt.Errorf("getting credentials: %w", err)}
	}
	if accept := req.Header.Get("Accept"); accept != "" {
		out.Header.Set("Accept", accept) // a vendor's is only a default
	}
	client := *httpClient
	if c.Transport != nil {
		client.Transport = c.Transport
	}
	resp, err := client.Do(out)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		failure.URL = Redact(req.URL, nil)
	}
	if err != nil {
		return received{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	if c.Log != nil {
		c.Log(ctx, fmt.Sprintf("%s: %d", req, resp.StatusCode))
	}
	return c.read(req, resp, append(secrets, LoginSecrets(out.URL)...))
}

// addHeaders copies a request's own headers. The vendor adds credentials afterwards, over any of these.
func addHeaders(out *http.Request, header http.Header) error {
	for name, values := range header {
		if strings.ContainsFunc(strings.Join(values, ""), unicode.IsControl) {
			return fmt.Errorf("the header %s cannot hold a line break or another control character", name)
		}
		out.Header[http.CanonicalHeaderKey(name)] = slices.Clone(values)
	}
	if out.URL.User != nil {
		out.Header.Del("Authorization") // it would take the place of the endpoint's login
	}
	return nil
}
