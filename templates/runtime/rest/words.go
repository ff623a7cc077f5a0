package rest

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// explaining are the keys under which APIs say what went wrong, in the order in which they are shown.
var explaining = []string{
	"title", "detail", "message", "msg", "error", "error_description", "error_message", "errormessage", "errormessages",
	"reason", "description", "errors", "details",
}

var pageTitle = regexp.MustCompile(`(?is)<(?:title|message)>(.*?)</`)

// Words returns what an error's body says: plain text whole, the title of a page, or the explanations
// in JSON. The rest of JSON is shown only if there are none, as it may echo the request.
func Words(body []byte) string {
	body = bytes.TrimSpace(body)
	var parsed any
	if json.Unmarshal(body, &parsed) == nil {
		return strings.Join(explanations(parsed, nil), ": ")
	}
	if bytes.HasPrefix(body, []byte("<")) {
		title := pageTitle.FindSubmatch(body)
		if title == nil {
			return ""
		}
		body = bytes.TrimSpace(title[1])
	}
	return strings.ToValidUTF8(string(body), "?")
}

// explanations adds the texts in a JSON value to those found so far, each once.
func explanations(v any, found []string) []string {
	const most = 50
	switch v := v.(type) {
	case string:
		if v != "" && len(found) < most && !slices.Contains(found, v) {
			found = append(found, v)
		}
	case []any:
		for _, item := range v {
			found = explanations(item, found)
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(v))
		explained := false
		for _, wanted := range explaining {
			for _, key := range keys {
				if strings.EqualFold(key, wanted) && !isBlank(v[key]) {
					found, explained = explanations(v[key], found), true
				}
			}
		}
		if explained {
			break
		}
		// Frameworks often list their complaints by field, as in {"name": ["is taken"]}.
		for _, key := range keys {
			if texts := explanations(v[key], nil); len(texts) > 0 {
				found = explanations(key+" "+strings.Join(texts, ", "), found)
			}
		}
	}
	return found
}
