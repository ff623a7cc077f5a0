package api

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	openQuote = "found unexpected end of stream"
	tabIndent = "a tab is used to indent; YAML takes spaces only"
	badEscape = "a backslash in double quotes starts an escape; use single quotes"
)

// causes puts the parser's messages in the words of someone who edits the file.
var causes = [][2]string{
	{openQuote, "a quote that opens here is never closed"},
	{"tab character", tabIndent},
	{"mapping values are not allowed", `a key cannot start here; check the indentation, or put quotes around text that holds ": "`},
	{"did not find expected key", "this does not line up with the keys above it; check the indentation and the quotes"},
	{"did not find expected '-'", "this does not line up with the list entries above it; check the indentation and the dash"},
	{"could not find expected ':'", "a key needs a colon and a space after it"},
	{"block sequence entries are not allowed", "a list cannot start here; put it on the lines below its key"},
	{"cannot start any token", "a value cannot start with this character; put quotes around it"},
	{"did not find expected ',' or", "a bracket or brace is not closed; put quotes around text that starts with one"},
	{"UTF-8", "the file is not UTF-8; save it as UTF-8"},
	{"unknown anchor", "no anchor has this name; put quotes around text that starts with *"},
	{"alphabetic or numeric character", "put quotes around text that starts with * or &"},
	{"hexdecimal number", badEscape},
	{"unknown escape", badEscape},
}

var syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(?s)(.*)`)

func splitError(err error) (line int, cause string) {
	if err == nil {
		return 0, ""
	}
	m := syntaxError.FindStringSubmatch(err.Error())
	if m == nil {
		return 0, err.Error()
	}
	line, _ = strconv.Atoi(m[1]) // some errors have no line
	return line, m[2]
}

// reportSyntax finds the line at fault. The parser often names the start of the enclosing block, or
// no line at all, so this looks for the shortest start of the file that fails in the same way.
func reportSyntax(path string, data []byte, err error, diags *Diagnostics) {
	lines := bytes.SplitAfter(data, []byte("\n"))
	failure := func(n int) (int, string) {
		for decoder := yaml.NewDecoder(bytes.NewReader(bytes.Join(lines[:n], nil))); ; {
			if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
				return 0, ""
			} else if err != nil {
				return splitError(err)
			}
		}
	}
	line, cause := splitError(err)
	if cause != openQuote {
		line = sort.Search(len(lines), func(n int) bool {
			_, found := failure(n)
			return found == cause || strings.Contains(found, "UTF-8") && strings.Contains(cause, "UTF-8")
		})
		// A quote left open runs on to the next one, and the error shows only there.
		if opened, before := failure(max(line-1, 0)); before == openQuote {
			line, cause = opened, before
		}
	}
	line = min(max(line, 1), len(lines))
	for _, known := range causes {
		if strings.Contains(cause, known[0]) {
			cause = known[1]
			break
		}
	}
	// Some causes cannot be seen in an editor, and may lie on the line before.
	near := string(bytes.Join(lines[max(line-2, 0):line], nil))
	switch text := string(lines[line-1]); {
	case strings.Contains(near, ":\u00a0") || strings.HasPrefix(strings.TrimLeft(text, " -"), "\u00a0"):
		cause = "a no-break space (U+00A0) stands where a plain space must, on this line or the one before"
	case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		cause = tabIndent
	case strings.HasPrefix(text, "```"):
		cause = "this is a Markdown code fence; remove it"
	}
	column := 1 + len(lines[line-1]) - len(bytes.TrimLeft(lines[line-1], " "))
	diags.Errorf(Pos{path, line, column}, "invalid YAML: %s", cause)
}
