package api

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's content as UTF-8 with no byte order mark and with Unix line endings, so that
// nothing depends on the editor or the checkout. Bytes that are not UTF-8 stay, for a parser to report.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders refuse nothing
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
