package rest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
)

func inJSON(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

// inASCIIJSON escapes as PHP and Python do.
func inASCIIJSON(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(inJSON(text), "/", `\/`))) {
		if unit < 0x80 {
			out.WriteRune(rune(unit))
		} else {
			fmt.Fprintf(&out, `\u%04X`, unit)
		}
	}
	return out.String()
}

func TestSecretIsHiddenInEverySpelling(t *testing.T) {
	spellings := map[string]func(string) string{
		"plain": strings.Clone, "JSON": inJSON, "ASCII JSON": inASCIIJSON, "Go": strconv.QuoteToASCII,
		"JSON in JSON": func(s string) string { return inJSON(inASCIIJSON(s)) },
		"query":        url.QueryEscape, "path": url.PathEscape, "HTML": html.EscapeString,
		"query twice": func(s string) string { return url.QueryEscape(url.PathEscape(s)) },
	}
	alphabet := []rune("ab1 \"'\\/\n\t<&>%+=.*[é世😀")
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		secret := "HEAD"
		for range random.IntN(12) {
			secret += string(alphabet[random.IntN(len(alphabet))])
		}
		secret += "TAIL"
		for name, spell := range spellings {
			got := Redact("bad value "+spell(secret)+" here", []string{"", "other", secret})
			if strings.ReplaceAll(got, `"`, "") != "bad value (sensitive) here" {
				t.Fatalf("%q in %s gives %s", secret, name, got)
			}
		}
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			if got := Redact(encoding.EncodeToString([]byte(secret)), []string{secret}); strings.TrimRight(got, "=") != hidden {
				t.Fatalf("%q in base64 gives %s", secret, got)
			}
		}
	}
}

func TestLongSecretIsHidden(t *testing.T) {
	key := strings.Repeat("MIIE+vQ/IBADANBgkqhkiG9w0BAQEFAASC\n", 100) + "END"
	if got := Redact("bad key "+inJSON(key), []string{key, "END"}); got != "bad key (sensitive)" {
		t.Errorf("got %.100s", got)
	}
}

func TestShortenKeepsBothEnds(t *testing.T) {
	got := Shorten("start" + strings.Repeat("é", 1<<20) + "end")
	if len(got) > 4100 || !strings.HasPrefix(got, "start") || !strings.HasSuffix(got, "éend") {
		t.Errorf("got %d bytes: %.20s", len(got), got)
	}
}

func TestWords(t *testing.T) {
	for body, want := range map[string]string{
		`{"error": "bad_request", "reason": "no such vhost"}`:                      "bad_request: no such vhost",
		`{"Message": "invalid", "errors": {"size": ["too big"]}, "request": "x"}`:  "invalid: size too big",
		`{"detail": [{"loc": ["body", "name"], "msg": "required", "input": "x"}]}`: "required",
		`{"cause": "the disk is full"}`:                                            "cause the disk is full",
		`"no"`:                                                                     "no",
		"name is taken\n":                                                          "name is taken",
		"<html><title> Bad Gateway </title><body>request</body></html>":            "Bad Gateway",
		"<html>request</html>":                                                     "",
	} {
		if got := Words([]byte(body)); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
