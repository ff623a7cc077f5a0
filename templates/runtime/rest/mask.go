package rest

import (
	"net/url"
	"slices"
	"strings"
)

// maskNames are the spellings of an update mask's parameter. A new mask gets the first.
var maskNames = []string{"updateMask", "update_mask"}

// Mask returns the paths in the request's update mask, which is in its query or else in its body.
func (r *Request) Mask() []string {
	texts := r.query(r.maskName())
	if body := r.bodyWithMask(); body != nil {
		text, _ := body[r.maskName()].(string)
		texts = []string{text}
	}
	return strings.FieldsFunc(strings.Join(texts, ","), func(c rune) bool { return c == ',' })
}

// SetMask replaces the update mask where it is, or else puts one in the query. No paths remove it.
func (r *Request) SetMask(paths ...string) {
	name, text := r.maskName(), strings.Join(paths, ",")
	switch body := r.bodyWithMask(); {
	case body == nil:
		r.SetQuery(name, text)
	case text == "":
		delete(body, name)
	default:
		body[name] = text
	}
}

// AddMask adds the paths that the update mask lacks.
func (r *Request) AddMask(paths ...string) {
	mask := r.Mask()
	for _, path := range paths {
		if !slices.Contains(mask, path) {
			mask = append(mask, path)
		}
	}
	r.SetMask(mask...)
}

func (r *Request) maskName() string {
	body, _ := r.Body.(map[string]any)
	for _, name := range maskNames {
		if r.query(name) != nil || body[name] != nil {
			return name
		}
	}
	return maskNames[0]
}

// bodyWithMask returns the body if the mask is there and not in the query.
func (r *Request) bodyWithMask() map[string]any {
	body, _ := r.Body.(map[string]any)
	if _, isText := body[r.maskName()].(string); !isText || r.query(r.maskName()) != nil {
		return nil
	}
	return body
}

func (r *Request) query(name string) []string {
	_, query, _ := strings.Cut(r.URL, "?")
	values, _ := url.ParseQuery(query) // it gives the parameters that are well formed
	return values[name]
}

// SetQuery replaces a parameter in the request's address, and leaves the others as they are written.
// An empty value removes it.
func (r *Request) SetQuery(name, value string) {
	address, query, _ := strings.Cut(r.URL, "?")
	others := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		key, _, _ := strings.Cut(parameter, "=")
		return parameter == "" || key == name || key == url.QueryEscape(name)
	})
	r.URL = strings.TrimSuffix(address+"?"+strings.Join(others, "&"), "?")
	if value != "" {
		r.AddQuery(name, value)
	}
}
