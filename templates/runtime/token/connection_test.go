package token_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/generator/e2e/rig/authority"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

// block is a provider block. Its keys in capitals are environment variables.
type block map[string]any

func configure(t *testing.T, settings block) (*rest.Client, error) {
	written := map[string]any{}
	for name, value := range settings {
		if name == strings.ToUpper(name) {
			t.Setenv(name, value.(string))
		} else {
			written[name] = value
		}
	}
	vendor := token.Vendor{Name: "acme"}
	provider, err := vendor.Configure(t.Context(), schema.TestResourceDataRaw(t, vendor.Schema(nil), written), nil)
	if err != nil {
		return nil, err
	}
	return provider.Client, nil
}

func connect(t *testing.T, settings block) *rest.Client {
	t.Helper()
	client, err := configure(t, settings)
	must(t, err)
	return client
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func get(t *testing.T, client *rest.Client, address string) error {
	_, err := client.Do(t.Context(), &rest.Request{Method: http.MethodGet, URL: address})
	return err
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v, want %q and no secret", err, want)
	}
}

func TestHeadersSent(t *testing.T) {
	for name, c := range map[string]struct {
		settings     block
		header, want string
	}{
		"nothing":             {block{}, "Authorization", ""},
		"token":               {block{"ACME_TOKEN": "t\n"}, "Authorization", "Bearer t"},
		"another scheme":      {block{"token": "t", "ACME_TOKEN_SCHEME": "Token"}, "Authorization", "Token t"},
		"no scheme":           {block{"api_key": "k", "api_key_header": "authorization"}, "Authorization", "k"},
		"basic":               {block{"username": "ann", "ACME_PASSWORD": " é:\n"}, "Authorization", "Basic YW5uOiDDqTo="},
		"block wins":          {block{"username": "ann", "ACME_TOKEN": "t"}, "Authorization", "Basic YW5uOg=="},
		"extra":               {block{"headers": map[string]any{"x-org": "7"}}, "X-Org", "7"},
		"extra in a variable": {block{"ACME_HEADERS": `{"Accept": "a/b"}`}, "Accept", "a/b"},
		"host":                {block{"ACME_HEADERS": `{"host": "api.test"}`}, "Host", "api.test"},
	} {
		t.Run(name, func(t *testing.T) {
			got := "no request"
			address := serve(t, func(_ http.ResponseWriter, r *http.Request) {
				r.Header.Set("Host", r.Host)
				got = r.Header.Get(c.header)
			})
			must(t, get(t, connect(t, c.settings), address))
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusedSettings(t *testing.T) {
	for want, settings := range map[string]block{
		"token and username are different ways":            {"token": "s3cret", "username": "ann"},
		"ACME_PASSWORD and ACME_CLIENT_ID are different":   {"ACME_PASSWORD": "s3cret", "ACME_CLIENT_ID": "c"},
		"password is set, so username or ACME_USERNAME":    {"password": "s3cret"},
		"username cannot hold a colon":                     {"username": "ann:s3cret"},
		"client_id is set, so token_url":                   {"client_id": "c", "client_secret": "s3cret"},
		"client_id is set, so client_secret":               {"client_id": "c", "token_url": "https://a.test"},
		"token_url must be an address":                     {"client_id": "c", "client_secret": "s", "token_url": "s3cret"},
		"token and headers both set the header Authoriz":   {"token": "t", "headers": map[string]any{"authorization": "s3cret"}},
		"token and api_key both set":                       {"token": "t", "api_key": "s3cret", "api_key_header": "Authorization"},
		"ACME_HEADERS must be a JSON object":               {"ACME_HEADERS": "X-Key: s3cret"},
		"the name of a header for headers":                 {"headers": map[string]any{"X-Key: s3cret": ""}},
		"token gives the header Authorization a line":      {"token": "s3cret\nX: y"},
		"client_key is set, so client_cert":                {"client_key": "s3cret"},
		"client_key is neither PEM nor a file":             {"client_cert": "-----BEGIN X", "client_key": "s3cret"},
		"client_cert and ACME_CLIENT_KEY cannot be used":   {"client_cert": "-----BEGIN X", "ACME_CLIENT_KEY": "-----BEGIN s3cret"},
		"ACME_CA_CERT holds no certificate":                {"ACME_CA_CERT": "token.go"},
		"ca_cert is neither PEM nor a file that can be re": {"ca_cert": "missing.pem"},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := configure(t, settings)
			wantError(t, err, want)
		})
	}
}

// echo refuses a request, and repeats its credentials in every form that it can.
func echo(w http.ResponseWriter, r *http.Request) {
	_, password, _ := r.BasicAuth()
	body, _ := io.ReadAll(r.Body)
	_, cookie, _ := strings.Cut(r.Header.Get("Cookie"), "=")
	http.Error(w, fmt.Sprintln("refused", r.Header.Get("Authorization"), password, cookie, string(body)), http.StatusNotFound)
}

func TestErrorsHideCredentials(t *testing.T) {
	address := serve(t, echo)
	for want, settings := range map[string]block{
		"refused Basic (sensitive)":       {"username": "ann", "password": "s3cret"},
		"refused   (sensitive)":           {"headers": map[string]any{"Cookie": "id=s3cret"}},
		"token_url answered 404: refused": {"client_id": "c", "client_secret": "s3cret/+", "token_url": address},
	} {
		err := get(t, connect(t, settings), address)
		wantError(t, err, want)
		if settings["token_url"] != nil && (rest.Status(err) != 0 || rest.MayHaveLanded(err)) {
			t.Errorf("%v is taken for the API's own answer", err)
		}
	}
}

func TestRedirectsCarryNoCredentials(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the other host got a request") })
	address := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other, http.StatusTemporaryRedirect) })
	for _, settings := range []block{
		{"username": "ann", "password": "s3cret", "api_key": "k-1"},
		{"client_id": "c-1", "client_secret": "s3cret", "token_url": address},
	} {
		wantError(t, get(t, connect(t, settings), address), "307")
	}
}

func TestClientCredentials(t *testing.T) {
	const requests = 5
	// A token that lasts a second is already too old to use again.
	for lifetime, want := range map[int]int32{3600: 1, 1: requests} {
		var asked, issued atomic.Int32
		tokenURL := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if asked.Add(1) <= 2 {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			id, secret, _ := r.BasicAuth()
			got := []string{id, secret, r.FormValue("grant_type"), r.FormValue("scope"), r.FormValue("audience"), r.Header.Get("X-Org")}
			if diff := cmp.Diff([]string{"c", "s", "client_credentials", "read write", "shop", ""}, got); diff != "" {
				t.Error(diff)
			}
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"access_token": "s3cret-%d", "token_type": "bearer", "expires_in": %d}`, issued.Add(1), lifetime)
		})
		client := connect(t, block{
			"client_id": "c", "ACME_CLIENT_SECRET": "s", "token_url": tokenURL, "ACME_SCOPES": "read write",
			"token_parameters": map[string]any{"audience": "shop"}, "headers": map[string]any{"X-Org": "7"},
		})
		address := serve(t, echo)
		var all sync.WaitGroup
		for range requests {
			all.Go(func() { wantError(t, get(t, client, address), "Bearer (sensitive)") })
		}
		all.Wait()
		if issued.Load() != want {
			t.Errorf("%d tokens of %d s were issued, want %d", issued.Load(), lifetime, want)
		}
	}
}

func TestPrivateAuthorityAndClientCertificate(t *testing.T) {
	ca, err := authority.New()
	must(t, err)
	other, err := authority.New()
	must(t, err)
	pair, err := ca.Issue("ann")
	must(t, err)
	certificate, err := tls.X509KeyPair([]byte(pair.Cert), []byte(pair.Key))
	must(t, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(r.TLS.VerifiedChains) == 0 {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"access_token": "t"}`)
	}))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, ClientCAs: ca.Pool(), ClientAuth: tls.VerifyClientCertIfGiven}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()

	saved := func(text string) string {
		path := filepath.Join(t.TempDir(), "é.pem")
		must(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), 0o600))
		return path
	}
	wantError(t, get(t, connect(t, block{}), server.URL), "certificate")
	wantError(t, get(t, connect(t, block{"ca_cert": other.PEM}), server.URL), "certificate")
	wantError(t, get(t, connect(t, block{"ca_cert": ca.PEM}), server.URL), "who are you?")
	for _, settings := range []block{
		{"ca_cert": other.PEM + ca.PEM, "client_cert": pair.Cert, "client_key": pair.Key},
		{"ACME_CA_CERT": saved(ca.PEM), "ACME_CLIENT_CERT": saved(pair.Cert), "ACME_CLIENT_KEY": saved(pair.Key)},
		{"client_id": "c", "token_url": server.URL},
	} {
		must(t, get(t, connect(t, settings), server.URL))
	}
}

func TestDefinitionsAskForSettingsButGetNoCredential(t *testing.T) {
	t.Setenv("ACME_REGION", "north")
	vendor := token.Vendor{Name: "acme"}
	products := []*lifecycle.Product{{Name: "store", Settings: []string{"region", "tenant", "token"}}}
	written := block{"tenant": "7", "token": "secret"}
	provider, err := vendor.Configure(t.Context(), schema.TestResourceDataRaw(t, vendor.Schema(products), written), products)
	must(t, err)
	if diff := cmp.Diff(map[string]string{"region": "north", "tenant": "7"}, provider.Settings.Values); diff != "" {
		t.Error(diff)
	}
	if vendor.Schema(nil)["region"] != nil {
		t.Error("a provider has a setting that no definition asks for")
	}
}
