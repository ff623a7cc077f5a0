package token

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// oauthClient gets tokens with OAuth 2 client credentials, and keeps each until it is about to expire.
type oauthClient struct {
	config *clientcredentials.Config
	client *http.Client

	mutex   sync.Mutex
	current *oauth2.Token
}

func (c config) oauthClient(transport http.RoundTripper) (*oauthClient, error) {
	err := cmp.Or(c.needs("client_secret", "client_id"), c.needs("token_url", "client_id"), c.needs("client_id", "token_url"))
	if err == nil && c.text("client_cert") == "" {
		err = c.needs("client_id", "client_secret") // a certificate may stand in for the secret
	}
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(c.text("token_url"))
	if err != nil || address.Host == "" || address.User != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, fmt.Errorf("%s must be an address such as https://host/oauth/token, with no login", c.source("token_url"))
	}
	pairs, err := c.pairs("token_parameters")
	if err != nil {
		return nil, err
	}
	parameters := url.Values{}
	for name, value := range pairs {
		parameters.Set(name, value)
	}
	return &oauthClient{
		config: &clientcredentials.Config{
			ClientID: c.text("client_id"), ClientSecret: c.text("client_secret"),
			TokenURL: address.String(), Scopes: c.list("scopes"), EndpointParams: parameters,
		},
		client: &http.Client{
			Transport: transport,
			// A redirect could take the secret to another host.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// token does not use the library's cache, which would tie every later request to one context.
func (o *oauthClient) token(ctx context.Context) (*oauth2.Token, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.current.Valid() {
		return o.current, nil
	}
	token, err := o.fetch(context.WithValue(ctx, oauth2.HTTPClient, o.client))
	if err != nil {
		return nil, o.explain(err)
	}
	o.current = token
	return token, nil
}

// fetch waits out a short spell in which the token endpoint is busy.
func (o *oauthClient) fetch(ctx context.Context) (*oauth2.Token, error) {
	const mostAttempts = 8
	var backoff rest.Backoff
	for attempt := 1; ; attempt++ {
		token, err := o.config.Token(ctx)
		refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
		if !answered || !isBusy(refusal.Response.StatusCode) || attempt == mostAttempts || backoff.Wait(ctx) != nil {
			return token, err
		}
	}
}

// explain gives text only, so that the token endpoint's 404 is never taken for the API's.
func (o *oauthClient) explain(err error) error {
	message := err.Error()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		status := refusal.Response.StatusCode
		message = fmt.Sprintf("token_url answered %d: %s", status, cmp.Or(rest.Words(refusal.Body), http.StatusText(status)))
	}
	id, secret := o.config.ClientID, o.config.ClientSecret
	basic := url.QueryEscape(id) + ":" + url.QueryEscape(secret)
	return errors.New(rest.Shorten(rest.Redact(message, []string{secret, basic})))
}
