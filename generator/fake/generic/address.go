package generic

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// pattern matches text against a template.
type pattern struct {
	*regexp.Regexp
	names []string
}

// compile lets a value hold slashes, but prefers one that does not.
func compile(template string, value string) pattern {
	var expression strings.Builder
	for _, piece := range mapping.Pieces(template) {
		if piece.Name == "" {
			expression.WriteString(regexp.QuoteMeta(piece.Text))
		} else {
			expression.WriteString(value)
		}
	}
	return pattern{regexp.MustCompile("^" + expression.String() + "$"), mapping.Placeholders(template)}
}

func (p pattern) capture(text string, into values, clean func(string) string) bool {
	match := p.FindStringSubmatch(text)
	for i := 1; i < len(match); i++ {
		if match[i] != "" {
			into[p.names[i-1]] = clean(match[i])
		}
	}
	return match != nil
}

// address is a path template with its query.
type address struct {
	path  pattern
	query map[string]pattern
	// literal counts the characters that are not placeholders: the more, the closer a match.
	literal    int
	endsInText bool
}

func parseAddress(template string) *address {
	path, query, _ := strings.Cut(template, "?")
	a := &address{
		path: compile(path, `([^/]+|.*)`), query: map[string]pattern{},
		literal: len(mapping.FillAll(template, "")), endsInText: endsInText(path),
	}
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, ok := strings.Cut(pair, "="); ok && len(mapping.Placeholders(name)) == 0 {
			a.query[name] = compile(unescape(value), `(.*)`)
		}
	}
	return a
}

func endsInText(template string) bool {
	pieces := mapping.Pieces(template)
	return len(pieces) == 0 || pieces[len(pieces)-1].Name == ""
}

func (a *address) match(req *fake.Request) (values, bool) {
	found := values{}
	if !a.path.capture(req.Path, found, unescape) {
		return nil, false
	}
	for name, p := range a.query {
		if !req.Query.Has(name) || !p.capture(req.Query.Get(name), found, strings.Clone) {
			return nil, false
		}
	}
	return found, true
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func pathOf(template string) string {
	path, _, _ := strings.Cut(template, "?")
	return path
}

// values are what placeholders stand for.
type values map[string]string

// agree reports whether the placeholders that both have are the same.
func (v values) agree(other values) bool {
	for name, text := range other {
		if have, ok := v[name]; ok && !sameName(have, text) {
			return false
		}
	}
	return true
}

// sameName takes a name for a path that ends in it.
func sameName(a, b string) bool {
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

func (v values) with(more values) values {
	out := maps.Clone(v)
	maps.Copy(out, more)
	return out
}

// only returns the values that have one of some names.
func (v values) only(names []string) values {
	out := maps.Clone(v)
	maps.DeleteFunc(out, func(name, _ string) bool { return !slices.Contains(names, name) })
	return out
}

func (v values) render(template string) string {
	return mapping.Rewrite(template, func(p mapping.Piece) string { return v[p.Name] })
}
