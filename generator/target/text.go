package target

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// NewBuffer returns an empty buffer, for the caller to Release. Reusing them lets each file take one
// allocation of its own size.
func NewBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

// Release gives up a buffer and its contents.
func Release(buffer *bytes.Buffer) {
	buffer.Reset()
	buffers.Put(buffer)
}

// Quote writes text as a Go string.
func Quote(text string) string {
	out := NewBuffer()
	defer Release(out)
	WriteQuoted(out, text)
	return out.String()
}

// WriteQuoted writes what strconv.Quote gives. Most text needs few escapes, so it copies the runs between
// them whole, which is several times faster.
func WriteQuoted(out *bytes.Buffer, text string) {
	out.WriteByte('"')
	start := 0
	for i, r := range text {
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		var room [16]byte
		quoted := strconv.AppendQuote(room[:0], text[i:i+size])
		out.WriteString(text[start:i])
		out.Write(quoted[1 : len(quoted)-1])
		start = i + size
	}
	out.WriteString(text[start:])
	out.WriteByte('"')
}

// quoteEach writes the items of a Go list of strings.
func quoteEach(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return strings.Join(quoted, ", ")
}
