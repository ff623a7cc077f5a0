// Package gocode writes the Go that targets share: literals, import blocks, and copies of the
// runtime and of hooks.
//
// Literals are written exactly as gofmt would leave them, because formatting takes several times as
// long as the rest of generation together.
package gocode

import "strings"

// Writer builds a composite literal, one entry a line.
type Writer struct {
	out   strings.Builder
	depth int
	// run holds consecutive one-line entries, whose values gofmt aligns.
	run [][2]string
}

// NewWriter returns a writer for a literal that starts on a line indented by depth tabs.
func NewWriter(depth int) *Writer { return &Writer{depth: depth} }

// Open starts a line that ends in an opening brace, and indents what follows.
func (w *Writer) Open(text string) {
	w.Line(text)
	w.depth++
}

// Close ends what Open started.
func (w *Writer) Close(text string) {
	w.flush()
	w.depth--
	w.Line(text)
}

// Line writes a line that is not a one-line entry.
func (w *Writer) Line(text string) {
	w.flush()
	w.indent()
	w.out.WriteString(text)
}

// Entry writes "key: value,". Keys must be at most 40 characters: gofmt aligns longer ones otherwise.
func (w *Writer) Entry(key, value string) { w.run = append(w.run, [2]string{key, value}) }

// String returns the literal.
func (w *Writer) String() string { return w.out.String() }

func (w *Writer) indent() {
	if w.out.Len() == 0 {
		return
	}
	w.out.Grow(256) // this doubles a full buffer, where a write would add only a quarter
	w.out.WriteByte('\n')
	for range w.depth {
		w.out.WriteByte('\t')
	}
}

func (w *Writer) flush() {
	width := 0
	for _, entry := range w.run {
		width = max(width, len(entry[0]))
	}
	for _, entry := range w.run {
		w.indent()
		w.out.WriteString(entry[0])
		w.out.WriteByte(':')
		for range width - len(entry[0]) + 1 {
			w.out.WriteByte(' ')
		}
		w.out.WriteString(entry[1])
		w.out.WriteByte(',')
	}
	w.run = w.run[:0]
}
