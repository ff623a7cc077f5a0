package rest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestExchangeGivesAFailureWhole(t *testing.T) {
	const body = `{"message": "no tok3n"}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("X-Echo", req.Header.Get("X-Tenant")+" "+req.Header.Get("Authorization"))
		w.WriteHeader(http.StatusConflict)
		_, _ = w.Write([]byte(body))
	}))
	defer server.Close()
	req := &Request{
		Method: http.MethodGet, URL: strings.Replace(server.URL, "//", "//user:pass@", 1),
		Header: http.Header{"x-tenant": {"a"}, "Authorization": {"other"}},
	}
	reply, err := (&Client{Vendor: vendor{}}).Exchange(t.Context(), req)
	got := []any{reply.Status, reply.Header.Get("X-Echo"), string(reply.Body), err.Error()}
	if diff := cmp.Diff([]any{409, "a Basic dXNlcjpwYXNz", body, "error 409: no (sensitive)"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestHeaderStaysOneLine(t *testing.T) {
	got := send(t, Request{Header: http.Header{"X-Tenant": {"a\r\nX-Admin: yes"}}}, fine)
	got.wantError(t, "the header X-Tenant cannot hold a line break")
	if len(got.attempts) != 0 || MayHaveLanded(got.err) {
		t.Errorf("%d attempts; may have landed: %v", len(got.attempts), MayHaveLanded(got.err))
	}
}

func TestMaskIsEditedWhereItIs(t *testing.T) {
	type object = map[string]any
	for _, c := range []struct{ before, after Request }{
		{Request{URL: "a"}, Request{URL: "a?updateMask=x%2Cy"}},
		{Request{URL: "a?updateMask=y,z&b=%2f"}, Request{URL: "a?b=%2f&updateMask=y%2Cz%2Cx"}},
		{Request{URL: "a?update_mask=w&update_mask=x"}, Request{URL: "a?update_mask=w%2Cx%2Cy"}},
		{Request{URL: "a", Body: object{"updateMask": "x"}}, Request{URL: "a", Body: object{"updateMask": "x,y"}}},
	} {
		req := c.before
		req.AddMask("x", "y")
		if diff := cmp.Diff(c.after, req); diff != "" {
			t.Error(diff)
		}
		req.SetMask()
		if len(req.Mask()) > 0 || strings.Contains(req.URL, "ask") {
			t.Errorf("a mask is left in %s %v", req.URL, req.Body)
		}
	}
}

func TestAnswersThatOnlySayYes(t *testing.T) {
	// Each body says whether it is accepted with AnyJSON, and with AnyText too.
	for body, want := range map[string][2]bool{
		`[1]`: {true, true}, `"done"`: {true, true}, `7`: {true, true}, `true`: {true, true}, "Created\n": {true, true},
		`Please sign in`: {false, true},
		`false`:          {}, `<html>`: {}, `{"na`: {}, `[1,`: {}, `[{"error": "no"}]`: {},
	} {
		var got [2]bool
		for i, req := range []Request{{AnyJSON: true}, {AnyJSON: true, AnyText: true}} {
			got[i] = send(t, req, reply{status: 201, body: body}).err == nil
		}
		if got != want {
			t.Errorf("%s is accepted: %v, and should be %v", body, got, want)
		}
	}
}

func TestRedirectNamesThePathAndNoQuery(t *testing.T) {
	got := send(t, Request{}, reply{status: 301, body: "{}", header: http.Header{"Location": {"https://a.test/new?key=k"}}})
	if diff := cmp.Diff("error 301: Moved Permanently; it points to /new", got.err.Error()); diff != "" {
		t.Error(diff)
	}
}
