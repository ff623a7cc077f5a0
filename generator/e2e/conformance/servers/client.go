//go:build unix

package servers

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// Response is a server's answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// The client shares no code with the providers' runtime, so that it is an independent witness.
func newClient(roots *x509.CertPool) *http.Client {
	return &http.Client{
		Timeout:       time.Minute,
		Transport:     &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// Do sends a request as the administrator. path is relative to URL, and body is JSON text or "".
func (s *Server) Do(ctx context.Context, method, path, body string) (*Response, error) {
	base, err := url.Parse(s.URL)
	if err != nil {
		return nil, err
	}
	address, err := base.Parse(path)
	if err != nil {
		return nil, err
	}
	if address.Host != base.Host {
		return nil, fmt.Errorf("%s is not an address of %s", path, s.Name)
	}
	req, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewBufferString(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if token := s.Settings["token"]; token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	} else {
		req.SetBasicAuth(Admin, s.Password)
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	return &Response{Status: resp.StatusCode, Header: resp.Header, Body: data}, err
}

// succeed is Do for a request that must succeed.
func (s *Server) succeed(ctx context.Context, method, path, body string) ([]byte, error) {
	resp, err := s.Do(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	if resp.Status/100 != 2 {
		return nil, fmt.Errorf("%s %s gave %d: %s", method, path, resp.Status, resp.Body)
	}
	return resp.Body, nil
}

// Send makes a request that must succeed. It returns the answer's JSON, or nil if there is none.
func (s *Server) Send(t testing.TB, method, path, body string) any {
	t.Helper()
	data, err := s.succeed(t.Context(), method, path, body)
	rig.Must(t, err)
	var value any
	if len(data) > 0 {
		rig.Must(t, json.Unmarshal(data, &value))
	}
	return value
}

// Object reads an object that must exist. rig.Has checks its values.
func (s *Server) Object(t testing.TB, path string) map[string]any {
	t.Helper()
	object, ok := s.Send(t, http.MethodGet, path, "").(map[string]any)
	if !ok {
		t.Fatalf("%s is not a JSON object", path)
	}
	return object
}

// WantGone checks that reading a path gives 404.
func (s *Server) WantGone(t testing.TB, path string) {
	t.Helper()
	resp, err := s.Do(t.Context(), http.MethodGet, path, "")
	rig.Must(t, err)
	if resp.Status != http.StatusNotFound {
		t.Errorf("%s gave %d, want 404: %s", path, resp.Status, resp.Body)
	}
}

// awaitAPI waits until the administrator can read a path.
func (s *Server) awaitAPI(ctx context.Context, path string) error {
	return s.await(ctx, func() error {
		_, err := s.succeed(ctx, http.MethodGet, path, "")
		return err
	})
}

// saveDescription downloads the API's description.
func (s *Server) saveDescription(ctx context.Context, path string) error {
	const name = "description.json"
	data, err := s.succeed(ctx, http.MethodGet, path, "")
	if err != nil {
		return err
	}
	s.Description = s.path(name)
	return s.write(map[string]string{name: string(data)})
}
