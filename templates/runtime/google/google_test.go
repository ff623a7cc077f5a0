package google_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/google"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestLogin(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == "/token" && r.FormValue("assertion") != "":
			_, _ = fmt.Fprint(w, `{"access_token": "from-key", "expires_in": 3600}`)
		case r.URL.Path == "/iam/projects/-/serviceAccounts/robot@demo.test:generateAccessToken":
			_, _ = fmt.Fprintf(w, `{"accessToken": "robot via %s", "expireTime": "2999-01-01T00:00:00Z"}`, r.Header.Get("Authorization"))
		default:
			http.NotFound(w, r)
		}
	})
	private, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	key, _ := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "a@demo.test", "token_uri": address + "/token",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)})),
	})
	file := filepath.Join(t.TempDir(), "key.json")
	if err := os.WriteFile(file, key, 0o600); err != nil {
		t.Fatal(err)
	}

	for name, c := range map[string]struct {
		login                 google.Login
		variable, value, want string
	}{
		"access token":        {login: google.Login{AccessToken: "given"}, variable: "GOOGLE_CREDENTIALS", value: file, want: "given"},
		"token variable":      {variable: "GOOGLE_OAUTH_ACCESS_TOKEN", value: "exported\n", want: "exported"},
		"key content":         {login: google.Login{Credentials: string(key)}, want: "from-key"},
		"key file":            {variable: "GOOGLE_CREDENTIALS", value: file, want: "from-key"},
		"application default": {variable: "GOOGLE_APPLICATION_CREDENTIALS", value: file, want: "from-key"},
		"impersonation": {
			login: google.Login{Credentials: file, Impersonate: "robot@demo.test", ImpersonationEndpoint: address + "/iam/"},
			want:  "robot via Bearer from-key",
		},
		"broken key": {login: google.Login{Credentials: `{"private_key": "secret`}, want: "credentials is not a key file: it must be a JSON object with a type"},
		"another universe": {
			login: google.Login{Credentials: `{"type": "service_account", "universe_domain": "example.test"}`},
			want:  "credentials is a key for another universe_domain than googleapis.com, which is not supported",
		},
		"not a path": {login: google.Login{Credentials: "c2VjcmV0"}, want: "credentials is neither JSON nor the path of a file that can be read"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON", "GOOGLE_OAUTH_ACCESS_TOKEN"} {
				t.Setenv(variable, "")
			}
			if c.variable != "" {
				t.Setenv(c.variable, c.value)
			}
			got, err := c.login.Tokens()(t.Context())
			if err != nil {
				got = err.Error()
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func client() *rest.Client {
	return &rest.Client{Vendor: &google.API{Token: google.Login{AccessToken: "tok-123"}.Tokens()}}
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		status          int
		reason, message string
		attempts        int
	}{
		{429, "", "", 2}, {500, "", "", 2}, {502, "", "", 2}, {503, "", "", 2}, {504, "", "", 1}, {0, "", "", 2},
		{409, "operationInProgress", "", 2}, {409, "alreadyExists", "", 1},
		{400, "resourceNotReady", "", 2}, {400, "badRequest", "", 1},
		{403, "", "Quota exceeded for limit 'Queries per minute'", 2}, {403, "forbidden", "", 1}, {302, "", "", 1},
	} {
		t.Run(fmt.Sprint(c.status, c.reason), func(t *testing.T) {
			t.Parallel()
			attempts := make(chan bool, 10)
			address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
				if attempts <- true; len(attempts) > 1 {
					return
				} else if c.status == 0 {
					panic(http.ErrAbortHandler)
				}
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				_, _ = fmt.Fprintf(w, `{"error": {"message": %q, "errors": [{"reason": %q}]}}`, c.message, c.reason)
			})
			_, err := client().Do(t.Context(), &rest.Request{Method: "POST", URL: address})
			if len(attempts) != c.attempts || (err == nil) != (c.attempts == 2) {
				t.Errorf("%d attempts, want %d; error %v", len(attempts), c.attempts, err)
			}
		})
	}
}

func TestDeadlineKeepsTheLastMessageButNotTheToken(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	attempts := make(chan bool, 10)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if attempts <- true; len(attempts) == 2 {
			cancel()
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		_, _ = fmt.Fprintf(w, `{"error": {"message": "busy, %s"}}`, r.Header.Get("Authorization"))
	})
	_, err := client().Do(ctx, &rest.Request{Method: "GET", URL: address})
	if !errors.Is(err, context.Canceled) || !strings.HasSuffix(err.Error(), "busy, Bearer (sensitive)") {
		t.Errorf("got %v", err)
	}
}
