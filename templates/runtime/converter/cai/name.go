package cai

import (
	"net/url"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// FormatName fills the template of an asset's name. The value of {{%name}} is escaped, so that it
// stays one segment.
func FormatName(s *mapping.Scope, template string) string {
	return mapping.Rewrite(template, func(p mapping.Piece) string {
		if p.Escaped {
			return url.PathEscape(s.Placeholder(p.Name))
		}
		return s.Placeholder(p.Name)
	})
}

// UnescapeParts undoes FormatName's escaping in the attributes that were read from a name. A value
// that escaping cannot have given stays as it is.
func UnescapeParts(template string, attrs mapping.Object) {
	for _, piece := range mapping.Pieces(template) {
		text, isText := attrs[piece.Name].(string)
		if plain, err := url.PathUnescape(text); piece.Escaped && isText && err == nil {
			attrs[piece.Name] = plain
		}
	}
}
