package live

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// hider stands between a client and its vendor, to learn the credentials, and between the client and the
// network, to take them out of each response. What a server echoes would otherwise reach state, a
// definition or the screen.
type hider struct {
	rest.Vendor
	next http.RoundTripper

	mu      sync.Mutex
	secrets []string
}

func hideCredentials(client *rest.Client) {
	h := &hider{Vendor: client.Vendor, next: cmp.Or(client.Transport, http.DefaultTransport)}
	client.Vendor, client.Transport = h, h
}

func (h *hider) Authorize(ctx context.Context, out *http.Request, req *rest.Request, body []byte) ([]string, error) {
	secrets, err := h.Vendor.Authorize(ctx, out, req, body)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, secret := range slices.Concat(secrets, rest.LoginSecrets(out.URL)) {
		if !slices.Contains(h.secrets, secret) {
			h.secrets = append(h.secrets, secret)
		}
	}
	return secrets, err
}

func (h *hider) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := h.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer func(body io.Closer) { _ = body.Close() }(resp.Body)
	data, err := io.ReadAll(io.LimitReader(resp.Body, rest.LargestResponse+1))
	if err != nil {
		return nil, err
	}
	resp.Body = io.NopCloser(bytes.NewBufferString(h.hide(string(data), resp.StatusCode)))
	return resp, nil
}

func (h *hider) hide(body string, status int) string {
	h.mu.Lock()
	secrets := slices.Clone(h.secrets)
	h.mu.Unlock()
	// A short password such as admin may be an ordinary value of an object too.
	const shortestInObject = 12
	if status/100 == 2 {
		secrets = slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortestInObject })
	}
	// Redact also takes the login out of any address, which may be a value of the object's own.
	if hidden := rest.Redact(body, secrets); hidden != rest.Redact(body, nil) {
		return hidden
	}
	return body
}
