package token_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/rest"
)

func TestErrors(t *testing.T) {
	for body, want := range map[string]string{
		`{"title": "Bad key", "detail": "k-1 has expired"}`:   "error 401: Bad key: (sensitive) has expired",
		`{"error": {"code": "auth", "message": "no t-1"}}`:    "error 401 (auth): no (sensitive)",
		`{"errors": [{"message": "no"}]}`:                     "error 401: no",
		`{"error": "no"}`:                                     "error 401: no",
		`<html>`:                                              "error 401, not in the API's own form and perhaps from a proxy: Unauthorized",
		`{"error": "bad_request", "reason": "no such vhost"}`: "error 401: bad_request: no such vhost",
		`{"name": ["is taken", "is too short"]}`:              "error 401: name is taken, is too short",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") == "Bearer t-1" && r.Header.Get("X-Key") == "k-1" {
				http.Error(w, body, http.StatusUnauthorized)
			}
		}))
		client := connect(t, block{"token": "t-1", "api_key": "k-1", "api_key_header": "X-Key"})
		if _, err := client.Do(t.Context(), &rest.Request{Method: "GET", URL: server.URL}); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
		server.Close()
	}
}
