package mapping

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Piece is literal text, or one {{placeholder}}, of a template.
type Piece struct {
	Text string
	Name string
	// Escaped marks {{%name}}, whose value may hold slashes and is one segment of a URL.
	Escaped bool
}

// Pieces splits a template. Braces that do not close are literal text.
func Pieces(template string) []Piece {
	pieces := make([]Piece, 0, 2*strings.Count(template, "{{")+1)
	for template != "" {
		before, rest, opened := strings.Cut(template, "{{")
		name, after, closed := strings.Cut(rest, "}}")
		name, escaped := strings.CutPrefix(name, "%")
		if !opened || !closed || name == "" {
			return append(pieces, Piece{Text: template})
		}
		if before != "" {
			pieces = append(pieces, Piece{Text: before})
		}
		pieces, template = append(pieces, Piece{Name: name, Escaped: escaped}), after
	}
	return pieces
}

// Placeholders lists the names in a template, in order.
func Placeholders(template string) []string {
	var names []string
	for _, p := range Pieces(template) {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Placeholder returns the text that {{name}} stands for: a top-level attribute, or else the
// provider's setting of that name.
func (s *Scope) Placeholder(name string) string {
	if v := Dig(s.Extra, name); v != nil {
		return Text(v)
	}
	root := s.Root()
	text := Text(Dig(root.Attrs, name))
	f := root.Fields.Named(name)
	if s.Resource.ShortPlaceholders || f != nil && f.Link != "" && f.API == "" {
		text = LastSegment(text)
	}
	if text == "" && f != nil && f.Unstored() {
		made, _ := Parse(s.Resource.ID, Text(root.Attrs["id"]))
		text = made[name]
	}
	return s.Conventions().Placeholder(root, name, text)
}

// Render fills a template with plain text, for an id, a lock's name or a value.
func (s *Scope) Render(template string) string {
	var b strings.Builder
	for _, p := range Pieces(template) {
		b.WriteString(p.Text)
		if p.Name != "" {
			b.WriteString(s.Placeholder(p.Name))
		}
	}
	return b.String()
}

var hostLabel = regexp.MustCompile(`^[A-Za-z0-9-]*$`)

// URL fills a template for a request. Values stay text: none can change the host, climb the path,
// leave a segment empty or add to the query.
func (s *Scope) URL(template string) (string, error) {
	var b strings.Builder
	pieces := Pieces(template)
	for i, p := range pieces {
		if p.Name == "" {
			b.WriteString(p.Text)
			continue
		}
		value, sofar := s.Placeholder(p.Name), b.String()
		_, afterScheme, absolute := strings.Cut(sofar, "://")
		segments := strings.Split(value, "/")
		if p.Escaped {
			segments = []string{value}
		} else if len(segments) > 1 || s.namesParent(p.Name) {
			unescapePaths(segments)
		}
		switch {
		case strings.Contains(sofar, "?"):
			b.WriteString(url.QueryEscape(value))
		case absolute && !strings.Contains(afterScheme, "/"):
			if !hostLabel.MatchString(value) {
				return "", fmt.Errorf("%s is part of a host name and cannot be %q", p.Name, value)
			}
			b.WriteString(value)
		case value == "" && strings.HasSuffix(sofar, "/") && endsSegment(pieces[i+1:]) && s.expects(p.Name):
			return "", fmt.Errorf("%s is not set, and the request's address needs it", p.Name)
		case climbs(segments, p.Escaped):
			return "", fmt.Errorf("%s is part of a path and cannot be %q", p.Name, value)
		default:
			for j, segment := range segments {
				segments[j] = url.PathEscape(segment)
			}
			b.WriteString(strings.Join(segments, "/"))
		}
	}
	return b.String(), nil
}

// namesParent reports whether a placeholder is only ever part of an address, and is not the object's own name.
func (s *Scope) namesParent(name string) bool {
	f := s.Root().Fields.Named(name)
	return f != nil && f.API == "" && !strings.HasSuffix(PlainPlaceholders(s.Resource.ID), Piece{Name: name}.String())
}

// unescapePaths decodes each segment that is an escaped path, as urlencode gives and as some APIs
// name a parent, so that it is not escaped twice.
func unescapePaths(segments []string) {
	for i, segment := range segments {
		if path, err := url.PathUnescape(segment); err == nil && strings.Contains(path, "/") {
			segments[i] = path
		}
	}
}

// climbs reports whether a server could take a part of a value for a step up the path.
func climbs(segments []string, escaped bool) bool {
	if !escaped {
		segments = strings.Split(strings.Join(segments, "/"), "/")
	}
	return slices.Contains(segments, "..") || slices.Contains(segments, ".")
}

// expects reports whether a placeholder stands for anything. A singleton's path may end in one
// that does not.
func (s *Scope) expects(name string) bool {
	return name != "name" || s.Root().Fields.Named(name) != nil
}

func endsSegment(rest []Piece) bool {
	return len(rest) == 0 || rest[0].Text != "" && strings.Contains("/?:", rest[0].Text[:1])
}

// Parse matches the whole of text against a template. {{x}} takes one segment and {{%x}} any text.
func Parse(template, text string) (values map[string]string, ok bool) {
	var pattern strings.Builder
	for _, p := range Pieces(template) {
		switch {
		case p.Name == "":
			pattern.WriteString(regexp.QuoteMeta(p.Text))
		case p.Escaped:
			pattern.WriteString(`(.+)`)
		default:
			pattern.WriteString(`([^/]+)`)
		}
	}
	re := whole(pattern.String())
	if re == nil {
		return nil, false
	}
	match := re.FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}
	values = map[string]string{}
	for i, name := range Placeholders(template) {
		values[name] = match[i+1]
	}
	return values, true
}

// ParseID returns the attributes that an id gives under the first format that matches it.
func (r *Resource) ParseID(formats []string, id string) (Object, error) {
	for _, format := range formats {
		values, ok := Parse(format, id)
		if !ok {
			continue
		}
		attrs := Object{}
		for name, text := range values {
			if f := r.Fields.Named(name); f != nil {
				v, err := Scalar(f.Kind, text)
				if err != nil {
					return nil, fmt.Errorf("%s in the id %q: %w", name, id, err)
				}
				attrs[name] = v
			}
		}
		return attrs, nil
	}
	return nil, fmt.Errorf("the id %q matches none of these forms:\n  %s", id, strings.Join(formats, "\n  "))
}
