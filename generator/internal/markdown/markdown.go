// Package markdown writes users' text into Markdown so that it cannot change the page around it.
package markdown

import (
	"strings"
	"unicode"
)

// Line puts text on one line, without control characters.
func Line(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Code writes text as a code span.
func Code(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if text == "" {
		return "`\"\"`"
	}
	if n := longestRun(text); n > 0 {
		ticks := strings.Repeat("`", n+1)
		return ticks + " " + text + " " + ticks
	}
	return "`" + text + "`"
}

// Codes writes code spans as a list in a sentence, with a word such as "and" before the last.
func Codes(texts []string, conjunction string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = Code(text)
	}
	return List(spans, conjunction)
}

// List writes "a, b and c".
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Fence writes text as a code block.
func Fence(info, text string) string {
	ticks := strings.Repeat("`", max(longestRun(text)+1, 3))
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return ticks + info + "\n" + text + ticks
}

func longestRun(text string) (longest int) {
	for {
		i := strings.IndexByte(text, '`')
		if i < 0 {
			return longest
		}
		n := run(text[i:])
		longest, text = max(longest, n), text[i+n:]
	}
}

// run counts the repeats of the first byte.
func run(text string) int { return len(text) - len(strings.TrimLeft(text, text[:1])) }

// Text writes plain text on one line, with nothing in it taken for markup.
func Text(text string) string {
	var b strings.Builder
	runes := []rune(Line(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		// An underscore inside a word is never markup.
		if strings.ContainsRune("\\`*_[]<>&|~#$", r) && (r != '_' || !inWord(i-1) || !inWord(i+1)) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Cell keeps Markdown inside one cell of a table.
func Cell(markdown string) string {
	return strings.ReplaceAll(strings.ReplaceAll(markdown, `\|`, "|"), "|", `\|`)
}

var inURL = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

// Link writes a link with plain text as its title.
func Link(title, url string) string { return "[" + Text(title) + "](" + inURL.Replace(Line(url)) + ")" }
