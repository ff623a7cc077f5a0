// Package gocode writes the Go that targets share: literals, import blocks, and copies of the
// runtime and of hooks.
//
// Literals are written exactly as gofmt would leave them, because formatting takes several times as
// long as the rest of generation together.
package gocode

import (
	"bytes"
	"unicode/utf8"
)

// writer builds a composite literal for a top-level variable, one entry a line.
type writer struct {
	out   *bytes.Buffer
	depth int
	// run holds consecutive one-line entries, whose values gofmt aligns.
	run [][2]string
}

// Open starts a line that ends in an opening brace, and indents what follows.
func (w *writer) Open(text string) {
	w.Line(text)
	w.depth++
}

// Close ends what Open started.
func (w *writer) Close(text string) {
	w.flush()
	w.depth--
	w.Line(text)
}

// Line writes a line that is not a one-line entry.
func (w *writer) Line(text string) {
	w.flush()
	w.indent()
	w.out.WriteString(text)
}

// Entry writes "key: value,".
func (w *writer) Entry(key, value string) { w.run = append(w.run, [2]string{key, value}) }

func (w *writer) indent() {
	if w.out.Len() == 0 {
		return
	}
	w.out.WriteByte('\n')
	for range w.depth {
		w.out.WriteByte('\t')
	}
}

// shortKey is the most bytes in a key that gofmt always aligns with its neighbours. Whether it aligns a
// longer one depends on the ratio of their sizes.
const shortKey = 40

// flush writes the waiting entries. A long key gets a paragraph of its own, and so has nothing to align with.
func (w *writer) flush() {
	start := 0
	for i := 1; i < len(w.run); i++ {
		if len(w.run[i-1][0]) > shortKey || len(w.run[i][0]) > shortKey {
			w.align(w.run[start:i])
			w.out.WriteByte('\n')
			start = i
		}
	}
	w.align(w.run[start:])
	w.run = w.run[:0]
}

func (w *writer) align(entries [][2]string) {
	width := 0
	for _, entry := range entries {
		width = max(width, utf8.RuneCountInString(entry[0]))
	}
	for _, entry := range entries {
		w.indent()
		w.out.WriteString(entry[0])
		w.out.WriteByte(':')
		for range width - utf8.RuneCountInString(entry[0]) + 1 {
			w.out.WriteByte(' ')
		}
		w.out.WriteString(entry[1])
		w.out.WriteByte(',')
	}
}
