package token

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// logins are the ways to fill the Authorization header, each with the settings that choose it.
var logins = [][]string{
	{"token"},
	{"username", "password"},
	{"client_id", "client_secret", "token_url"},
}

// login returns the first setting of the chosen way to log in, or "" for none. A way that the block
// chooses wins over one in the environment. Two in the same place are refused.
func (c config) login() (string, error) {
	for _, isSet := range []func(string) bool{c.inBlock, c.inEnvironment} {
		var chosen, given []string
		for _, settings := range logins {
			if i := slices.IndexFunc(settings, isSet); i >= 0 {
				chosen, given = append(chosen, settings[0]), append(given, c.source(settings[i]))
			}
		}
		if len(chosen) > 1 {
			return "", fmt.Errorf("%s are different ways to log in; set only one", strings.Join(given, " and "))
		}
		if len(chosen) == 1 {
			return chosen[0], nil
		}
	}
	return "", nil
}

// api works out the headers that each request carries.
func (c config) api(transport http.RoundTripper) (*API, error) {
	h := &headers{API: &API{header: http.Header{}}, sources: map[string]string{}}
	if err := c.addLogin(h, transport); err != nil {
		return nil, err
	}
	if key := c.text("api_key"); key != "" {
		name := cmp.Or(c.text("api_key_header"), "X-API-Key")
		if err := h.add(c.source("api_key"), name, key, key); err != nil {
			return nil, err
		}
	}
	extra, err := c.pairs("headers")
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		value := strings.TrimSpace(extra[name])
		if err := h.add(c.source("headers"), name, value, possibleSecrets(value)...); err != nil {
			return nil, err
		}
	}
	return h.API, nil
}

func (c config) addLogin(h *headers, transport http.RoundTripper) error {
	const authorization = "Authorization"
	login, err := c.login()
	switch login {
	case "token":
		token, scheme := c.text("token"), cmp.Or(c.text("token_scheme"), "Bearer")
		return h.add(c.source("token"), authorization, scheme+" "+token, token)

	case "username":
		if err := c.needs("password", "username"); err != nil {
			return err
		}
		user, password := c.text("username"), strings.TrimRight(c.exact("password"), "\r\n")
		if strings.Contains(user, ":") {
			return fmt.Errorf("%s cannot hold a colon, which ends the name in basic authentication", c.source("username"))
		}
		pair := user + ":" + password
		value := "Basic " + base64.StdEncoding.EncodeToString([]byte(pair))
		// A user with no password is a token.
		return h.add(c.source("username"), authorization, value, pair, cmp.Or(password, user))

	case "client_id":
		h.sources[authorization] = c.source("client_id")
		h.secrets = append(h.secrets, c.text("client_secret"))
		h.oauth, err = c.oauthClient(transport)
	}
	return err
}

// headers builds an API's headers, and knows the setting that each comes from.
type headers struct {
	*API
	sources map[string]string
}

// add refuses a header that cannot be sent or is taken. No error shows what could be a secret.
func (h *headers) add(source, name, value string, secrets ...string) error {
	if !httpguts.ValidHeaderFieldName(name) {
		return fmt.Errorf("the name of a header for %s is empty, or has a space, a colon or another character that HTTP forbids", source)
	}
	name = http.CanonicalHeaderKey(name)
	if !httpguts.ValidHeaderFieldValue(value) {
		return fmt.Errorf("%s gives the header %s a line break or another control character", source, name)
	}
	if earlier := h.sources[name]; earlier != "" {
		return fmt.Errorf("%s and %s both set the header %s; remove one", earlier, source, name)
	}
	h.sources[name] = source
	h.header.Set(name, value)
	h.secrets = append(h.secrets, secrets...)
	return nil
}

// possibleSecrets returns an extra header's value and its parts, as a server may repeat a token
// without its scheme. Short ones are left out: hiding each 2 or "true" would garble messages.
func possibleSecrets(value string) []string {
	const shortest = 6
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` =;,"`, r) })
	return slices.DeleteFunc(append(parts, value), func(part string) bool { return len(part) < shortest })
}
