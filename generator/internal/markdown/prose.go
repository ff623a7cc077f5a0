package markdown

import (
	"strings"
	"unicode"
)

// Prose prepares a description that is itself Markdown. A code block left open is closed, and what
// looks like HTML, such as <project>, is shown rather than swallowed. Each line gets the indent.
func Prose(text, indent string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	var out, paragraph strings.Builder
	flush := func() {
		out.WriteString(escapeTags(paragraph.String()))
		paragraph.Reset()
	}
	fence, margin := "", ""
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		line = strings.TrimRight(line, " \t")
		bare, to := strings.TrimLeft(line, " \t"), &out
		switch {
		case fence != "":
			if strings.HasPrefix(bare, fence) && run(bare) == len(bare) {
				fence = ""
			}
		case bare == "":
			flush()
		case opensFence(bare):
			flush()
			fence, margin = bare[:run(bare)], line[:len(line)-len(bare)]
		default:
			to = &paragraph
		}
		if line != "" {
			to.WriteString(indent)
			to.WriteString(line)
		}
		to.WriteByte('\n')
	}
	if flush(); fence != "" {
		out.WriteString(indent + margin + fence)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(line[run(line):], "`")
}

// escapeTags escapes each < that could start HTML, outside code spans and autolinks.
func escapeTags(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var b strings.Builder
	for text != "" {
		n := 1
		switch {
		case text[0] == '\\' && len(text) > 1:
			n = 2
		case text[0] == '`':
			n = codeSpan(text)
		case text[0] == '<' && startsTag(text[1:]):
			b.WriteByte('\\')
		}
		b.WriteString(text[:n])
		text = text[n:]
	}
	return b.String()
}

// codeSpan returns the length of the span that text starts with, or of its backticks if none closes it.
func codeSpan(text string) int {
	ticks := run(text)
	for i := ticks; i < len(text); i++ {
		if text[i] == '`' {
			n := run(text[i:])
			if i += n; n == ticks {
				return i
			}
		}
	}
	return ticks
}

func startsTag(rest string) bool {
	if rest == "" || strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://") {
		return false
	}
	return 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z' || strings.Contains("/!?", rest[:1])
}
