package mapping

import "strings"

// String writes the piece as it stands in a template.
func (p Piece) String() string {
	switch {
	case p.Name == "":
		return p.Text
	case p.Escaped:
		return "{{%" + p.Name + "}}"
	}
	return "{{" + p.Name + "}}"
}

// Rewrite replaces each placeholder of a template with the text that replace returns for it.
func Rewrite(template string, replace func(placeholder Piece) string) string {
	var b strings.Builder
	for _, p := range Pieces(template) {
		if p.Name == "" {
			b.WriteString(p.Text)
		} else {
			b.WriteString(replace(p))
		}
	}
	return b.String()
}

// FillAll replaces every placeholder with the same text.
func FillAll(template, text string) string {
	return Rewrite(template, func(Piece) string { return text })
}

// RenamePlaceholder gives the placeholders of one name another. Those written as {{%name}} keep their %.
func RenamePlaceholder(template, from, to string) string {
	return Rewrite(template, func(p Piece) string {
		if p.Name == from {
			p.Name = to
		}
		return p.String()
	})
}

// PlainPlaceholders writes each {{%name}} as {{name}}.
func PlainPlaceholders(template string) string {
	return Rewrite(template, func(p Piece) string { return Piece{Name: p.Name}.String() })
}

// EscapedPlaceholders writes each {{name}} as {{%name}}, so that Parse lets its value hold slashes.
func EscapedPlaceholders(template string) string {
	return Rewrite(template, func(p Piece) string { return Piece{Name: p.Name, Escaped: true}.String() })
}
