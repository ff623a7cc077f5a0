package rest

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const hidden = "(sensitive)"

var (
	// login is the user and password in an address.
	login = regexp.MustCompile(`(?i)\b(https?://)[^/?#\s"]*@`)
	// plainRun is text that no encoding changes.
	plainRun = regexp.MustCompile(`[A-Za-z0-9]+`)
)

// Redact hides secrets in text: as written, in base64, and with any of their characters escaped as
// JSON, a URL or HTML would. It also takes the user and password out of each address.
func Redact(text string, secrets []string) string {
	var forms []string
	for _, secret := range secrets {
		secret = strings.TrimSpace(secret)
		if secret != "" {
			forms = append(forms, secret, base64.RawStdEncoding.EncodeToString([]byte(secret)), base64.RawURLEncoding.EncodeToString([]byte(secret)))
		}
	}
	// The longest goes first, since one secret may hold another.
	slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
	var patterns []string
	for _, form := range forms {
		if mayHold(text, form) {
			patterns = append(patterns, anySpelling(form))
		}
	}
	if patterns != nil {
		pattern, err := regexp.Compile(strings.Join(patterns, "|"))
		if err != nil {
			return hidden // the secret is too long to search for, and the text seems to hold it
		}
		text = pattern.ReplaceAllLiteralString(text, hidden)
	}
	return login.ReplaceAllString(text, "$1")
}

// mayHold is a quick test that spares most texts the search.
func mayHold(text, secret string) bool {
	return !slices.ContainsFunc(plainRun.FindAllString(secret, -1), func(run string) bool { return !strings.Contains(text, run) })
}

var shortEscapes = map[rune]string{
	'\n': `\\+n`, '\r': `\\+r`, '\t': `\\+t`, '\b': `\\+b`, '\f': `\\+f`, ' ': `\+`,
	'"': `&quot;`, '\'': `&apos;`, '&': `&amp;`, '<': `&lt;`, '>': `&gt;`,
}

// anySpelling returns a pattern for a text in which each character may be escaped. A backslash may
// be doubled, as it is when JSON is quoted inside JSON.
func anySpelling(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		literal := regexp.QuoteMeta(string(r))
		if plainRun.MatchString(string(r)) {
			pattern.WriteString(literal)
			continue
		}
		var inJSON, inURL string
		for _, unit := range utf16.AppendRune(nil, r) {
			inJSON += fmt.Sprintf(`\\+u%04x`, unit)
		}
		for _, b := range utf8.AppendRune(nil, r) {
			inURL += fmt.Sprintf(`%%(?:25)*%02x`, b)
		}
		spellings := []string{inJSON, inURL, fmt.Sprintf(`\\+x%02x|\\+U%08x|&#0*%d;|&#x0*%x;`, r, r, r, r)}
		if short := shortEscapes[r]; short != "" {
			spellings = append(spellings, short)
		}
		fmt.Fprintf(&pattern, `(?:(?i:%s)|\\*%s)`, strings.Join(spellings, "|"), literal)
	}
	return pattern.String()
}

// LoginSecrets lists the secrets of an address that has a login, which is sent as basic authentication.
func LoginSecrets(address *url.URL) []string {
	if address.User == nil {
		return nil
	}
	user := address.User.Username()
	if password, _ := address.User.Password(); password != "" {
		return []string{password, user + ":" + password}
	}
	return []string{user, user + ":"} // a user with no password is a token
}

// Shorten cuts the middle out of a long message. Redact it first, or a part of a secret could be left.
func Shorten(message string) string {
	const head, tail = 3000, 1000
	if len(message) <= head+tail {
		return message
	}
	cut := fmt.Sprintf(" [%d bytes left out] ", len(message)-head-tail)
	return strings.ToValidUTF8(message[:head]+cut+message[len(message)-tail:], "")
}
