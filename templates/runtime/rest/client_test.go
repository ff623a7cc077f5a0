package rest

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

// vendor retries every 429 and 5xx, and takes what is not JSON for a proxy's.
type vendor struct{}

func (vendor) Authorize(context.Context, *http.Request, *Request, []byte) ([]string, error) {
	return []string{"tok3n"}, nil
}

func (vendor) Explain(_ *http.Response, body []byte) *Error {
	return &Error{Foreign: !strings.HasPrefix(string(body), "{")}
}

func (vendor) Transient(e *Error) bool { return e.Status == 429 || e.Status >= 500 }

// reply is one answer, or the failure to get one.
type reply struct {
	status int
	body   string
	header http.Header
	stream io.Reader
	err    error
}

// script answers with each reply in turn, and with the last from then on.
type script struct {
	replies []reply
	sent    []time.Time
}

func (s *script) RoundTrip(*http.Request) (*http.Response, error) {
	r := s.replies[min(len(s.sent), len(s.replies)-1)]
	s.sent = append(s.sent, time.Now())
	if r.err != nil {
		return nil, r.err
	}
	if r.stream == nil {
		r.stream = strings.NewReader(r.body)
	}
	return &http.Response{StatusCode: r.status, Header: r.header, Body: io.NopCloser(r.stream)}, nil
}

type outcome struct {
	object map[string]any
	err    error
	// attempts has the time of each attempt, counted from the first.
	attempts []time.Duration
	log      string
}

// send runs a request on a fake clock, with a minute to finish.
func send(t *testing.T, req Request, replies ...reply) (got outcome) {
	synctest.Test(t, func(t *testing.T) {
		server, real := &script{replies: replies}, httpClient.Transport
		httpClient.Transport = server
		defer func() { httpClient.Transport = real }()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if req.Method = "POST"; req.URL == "" {
			req.URL = "http://127.0.0.1/things"
		}
		client := &Client{Vendor: vendor{}, Log: func(_ context.Context, line string) { got.log += line }}
		got.object, got.err = client.Do(ctx, &req)
		for _, when := range server.sent {
			got.attempts = append(got.attempts, when.Sub(server.sent[0]))
		}
	})
	return got
}

func (o outcome) wantError(t *testing.T, want string) {
	t.Helper()
	if o.err == nil || !strings.Contains(o.err.Error(), want) {
		t.Errorf("the error should hold %q, but is %v", want, o.err)
	}
}

var (
	fine    = reply{status: 200, body: `{"name": "a"}`}
	reset   = reply{err: &net.OpError{Op: "read", Err: syscall.ECONNRESET}}
	refused = reply{err: &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}}
)

func TestSuccessThatCannotBeAnObject(t *testing.T) {
	for body, want := range map[string]string{
		"":                           "is empty",
		" null\n":                    "is empty",
		`{"name": "a`:                "not JSON",
		`{"name": "a"} <html>`:       "more follows its end",
		`<html>`:                     "not JSON",
		`[]`:                         "not a JSON object",
		`"ok"`:                       "not a JSON object",
		`{"error": "no tok3n"}`:      "holds an error: no (sensitive)",
		`{"errors": [{"msg": "x"}]}`: "holds an error: x",
		strings.Repeat(`[`, 20_000):  "exceeded max depth",
	} {
		got := send(t, Request{WantBody: true}, reply{status: 200, body: body})
		got.wantError(t, want)
		if len(got.attempts) != 1 || !MayHaveLanded(got.err) {
			t.Errorf("%.20s: %d attempts; may have landed: %v", body, len(got.attempts), MayHaveLanded(got.err))
		}
	}
}

func TestSuccessThatIsAnObject(t *testing.T) {
	for body, want := range map[string]map[string]any{
		"":                           {},
		`["a"]`:                      {"items": []any{"a"}},
		`{"errors": []}`:             {"errors": []any{}},
		`{"error": "x", "id": "op"}`: {"error": "x", "id": "op"},
	} {
		got := send(t, Request{ListKey: "items"}, reply{status: 200, body: body})
		if diff := cmp.Diff(want, got.object); diff != "" || got.err != nil {
			t.Errorf("%s: %v\n%s", body, got.err, diff)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessBody(t *testing.T) {
	for _, status := range []int{200, 400} {
		send(t, Request{}, reply{status: status, stream: endless{}}).wantError(t, "larger than 32 MiB")
	}
}

func TestOnlyTheAPISaysNotFound(t *testing.T) {
	for body, want := range map[string]bool{`{}`: true, "<html>": false} {
		got := send(t, Request{}, reply{status: 404, body: body})
		if IsNotFound(got.err) != want || MayHaveLanded(got.err) == want {
			t.Errorf("%s: not found: %v; may have landed: %v", body, IsNotFound(got.err), MayHaveLanded(got.err))
		}
	}
}

func TestWhatIsSentAgain(t *testing.T) {
	always := []RetryHook{func(*Error) bool { return true }}
	for name, c := range map[string]struct {
		req      Request
		first    reply
		attempts int
	}{
		"a reset":                        {Request{}, reset, 2},
		"a 503":                          {Request{}, reply{status: 503, body: "{}"}, 2},
		"a refused connection":           {Request{}, refused, 1},
		"a 400":                          {Request{}, reply{status: 400, body: "{}"}, 1},
		"a 400 that a rule picks":        {Request{Retry: always}, reply{status: 400, body: "{}"}, 2},
		"a 503 that a rule stops":        {Request{Abort: always}, reply{status: 503, body: "{}"}, 1},
		"once, a reset":                  {Request{Once: true}, reset, 1},
		"once, a 503":                    {Request{Once: true}, reply{status: 503, body: "{}"}, 1},
		"once, a 500 that a rule picks":  {Request{Once: true, Retry: always}, reply{status: 500, body: "{}"}, 1},
		"once, a page that a rule picks": {Request{Once: true, Retry: always}, reply{status: 403, body: "<html>"}, 1},
		"once, a 409 that a rule picks":  {Request{Once: true, Retry: always}, reply{status: 409, body: "{}"}, 2},
		"once, a gateway's 429":          {Request{Once: true}, reply{status: 429, body: "<html>"}, 2},
		"a 503 that the caller stops":    {Request{BeforeRetry: func(_ context.Context, err error) error { return err }}, reply{status: 503}, 1},
	} {
		if got := send(t, c.req, c.first, fine); len(got.attempts) != c.attempts || (got.err == nil) != (c.attempts == 2) {
			t.Errorf("%s: %d attempts, want %d; error %v", name, len(got.attempts), c.attempts, got.err)
		}
	}
	if got := send(t, Request{}, refused); MayHaveLanded(got.err) {
		t.Error("a request with no connection cannot have landed")
	}
}

func TestRetryAfter(t *testing.T) {
	for name, header := range map[string]http.Header{
		"seconds": {"Retry-After": {"30"}},
		"a date":  {"Retry-After": {"Mon, 04 Jan 2027 10:00:30 GMT"}, "Date": {"Mon, 04 Jan 2027 10:00:00 GMT"}},
	} {
		got := send(t, Request{}, reply{status: 429, body: "{}", header: header}, fine)
		if diff := cmp.Diff([]time.Duration{0, 30 * time.Second}, got.attempts); diff != "" || got.err != nil {
			t.Errorf("%s: %v\n%s", name, got.err, diff)
		}
	}
	got := send(t, Request{}, reply{status: 429, body: "{}", header: http.Header{"Retry-After": {"3600"}}})
	got.wantError(t, "asks for a wait of 1h0m0s, which would pass the timeout")
	if len(got.attempts) != 1 {
		t.Errorf("%d attempts", len(got.attempts))
	}
}

func TestRetriesEndAtTheDeadline(t *testing.T) {
	got := send(t, Request{}, reply{status: 503, body: `{"message": "busy"}`, header: http.Header{"Retry-After": {"soon"}}})
	got.wantError(t, "the last attempt gave: error 503: busy")
	if !errors.Is(got.err, context.DeadlineExceeded) || Status(got.err) != 0 || len(got.attempts) > 25 {
		t.Errorf("%d attempts, error %#v", len(got.attempts), got.err)
	}
}

func TestLoginInTheAddressIsNeverShown(t *testing.T) {
	for _, address := range []string{"http://user:hush@127.0.0.1/a", "http://hush@127.0.0.1/a", "http://user:hush@127.0.0.1/%zz"} {
		for _, r := range []reply{refused, {status: 200}, {status: 401, body: "hush is wrong"}} {
			got := send(t, Request{URL: address, WantBody: true}, r)
			if got.err == nil || strings.Contains(got.err.Error()+got.log, "hush") {
				t.Errorf("%s: error %v, log %s", address, got.err, got.log)
			}
		}
	}
}
