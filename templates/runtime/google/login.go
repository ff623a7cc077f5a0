package google

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/credentials/impersonate"

	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// Login says whose credentials to use. With none set, the environment's variables are tried and
// then application default credentials.
type Login struct {
	Credentials string // a key file's path or content
	AccessToken string
	Scopes      []string

	Impersonate           string
	Delegates             []string
	ImpersonationEndpoint string
}

// publicUniverse is the only universe that the provider serves.
const publicUniverse = "googleapis.com"

var defaultScopes = []string{"https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/userinfo.email"}

// silent keeps the auth library from logging tokens, which it does at its debug level.
var silent = slog.New(slog.DiscardHandler)

// Tokens returns a source of access tokens. It looks for credentials on first use.
func (l Login) Tokens() func(context.Context) (string, error) {
	source := sync.OnceValues(l.source)
	return func(ctx context.Context) (string, error) {
		provider, err := source()
		if err != nil {
			return "", err
		}
		token, err := provider.Token(ctx)
		if err != nil {
			return "", err
		}
		return token.Value, nil
	}
}

func (l Login) source() (auth.TokenProvider, error) {
	if len(l.Scopes) == 0 {
		l.Scopes = defaultScopes
	}
	own, err := l.own()
	if err != nil || l.Impersonate == "" {
		return own, err
	}
	transport := &impersonator{tokens: own}
	if l.ImpersonationEndpoint != "" {
		if transport.endpoint, err = url.Parse(l.ImpersonationEndpoint); err != nil {
			return nil, err
		}
	}
	return impersonate.NewCredentials(&impersonate.CredentialsOptions{
		TargetPrincipal: l.Impersonate, Delegates: l.Delegates, Scopes: l.Scopes,
		Client: &http.Client{Transport: transport}, Logger: silent,
	})
}

func (l Login) own() (auth.TokenProvider, error) {
	if l.Credentials == "" && l.AccessToken == "" {
		l.Credentials = cmp.Or(os.Getenv("GOOGLE_CREDENTIALS"), os.Getenv("GOOGLE_CLOUD_KEYFILE_JSON"), os.Getenv("GCLOUD_KEYFILE_JSON"))
		l.AccessToken = os.Getenv("GOOGLE_OAUTH_ACCESS_TOKEN")
	}
	options := &credentials.DetectOptions{Scopes: l.Scopes, Logger: silent}
	if l.Impersonate != "" {
		options.Scopes = defaultScopes
	}
	switch {
	case l.AccessToken != "":
		return fixedToken(strings.TrimSpace(l.AccessToken)), nil
	case l.Credentials == "":
		return credentials.DetectDefault(options)
	}
	key, kind, err := readKey(l.Credentials)
	if err != nil {
		return nil, err
	}
	return credentials.NewCredentialsFromJSON(kind, key, options)
}

// readKey returns a key file and its type. Its errors never quote the setting, which may be the key.
func readKey(setting string) ([]byte, credentials.CredType, error) {
	key := []byte(setting)
	if !strings.HasPrefix(strings.TrimSpace(setting), "{") {
		var err error
		if key, err = os.ReadFile(sdk.Path(setting)); err != nil {
			return nil, "", errors.New("credentials is neither JSON nor the path of a file that can be read")
		}
	}
	var head struct {
		Type     credentials.CredType
		Universe string `json:"universe_domain"`
	}
	if json.Unmarshal(key, &head) != nil || head.Type == "" {
		return nil, "", errors.New("credentials is not a key file: it must be a JSON object with a type")
	}
	if head.Universe != "" && head.Universe != publicUniverse {
		return nil, "", errors.New("credentials is a key for another universe_domain than " + publicUniverse + ", which is not supported")
	}
	return key, head.Type, nil
}

type fixedToken string

func (t fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: string(t)}, nil
}

// impersonator sends the auth library's impersonation requests with the caller's own token, to the
// configured endpoint.
type impersonator struct {
	tokens   auth.TokenProvider
	endpoint *url.URL
}

func (t *impersonator) RoundTrip(req *http.Request) (*http.Response, error) {
	token, err := t.tokens.Token(req.Context())
	if err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token.Value)
	if t.endpoint != nil {
		req.URL, req.Host = t.endpoint.JoinPath(strings.TrimPrefix(req.URL.Path, "/v1/")), ""
	}
	return http.DefaultTransport.RoundTrip(req)
}
