package learn

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// noteSpelling reports whether a value that came back otherwise is still the one that was sent: respelt, or
// with items or keys of the server's. If so, it adds the finding, once.
func (l *learner) noteSpelling(f *model.Field, request *exchange, sent, got any) bool {
	if isBlank(got) || isBlank(sent) || same(got, sent) {
		return same(got, sent)
	}
	switch {
	case mapping.AsObject(sent) != nil:
		return l.noteAddedKeys(f, request, mapping.AsObject(sent), mapping.AsObject(got))
	case mapping.Items(sent) != nil:
		return l.noteItems(f, request, mapping.Items(sent), mapping.Items(got))
	case !isText(sent) || !isText(got):
		return false
	}
	return l.noteRespelling(f, request, mapping.Text(sent), mapping.Text(got))
}

// foundOnce is found for a key that several requests may show.
func (l *learner) foundOnce(f *model.Field, request *exchange, key string, value any, format string, args ...any) bool {
	isThatKey := func(k Key) bool { return k.Name == key }
	for _, earlier := range l.Findings {
		if earlier.Field == f && slices.ContainsFunc(earlier.Keys, isThatKey) {
			return flow(earlier.Keys[slices.IndexFunc(earlier.Keys, isThatKey)].Value) == flow(value)
		}
	}
	l.found(f, request, format, args...).set(key, value)
	return true
}

func (l *learner) noteRespelling(f *model.Field, request *exchange, sent, got string) bool {
	equal := func(hook string) bool {
		return l.foundOnce(f, request, "diff_suppress_func", hook, "%s comes back as %s", show(sent), show(got))
	}
	before, after, hasSent := strings.Cut(got, sent)
	lostBefore, lostAfter, hasGot := strings.Cut(sent, got)
	switch {
	case got == strings.ToLower(sent):
		l.quirks.set(f, "case", "lower")
		return equal("ignore_case")
	case got == strings.ToUpper(sent):
		l.quirks.set(f, "case", "upper")
		return equal("ignore_case")
	case strings.EqualFold(got, sent):
		l.quirks.respell(f, sent, got)
		return equal("ignore_case")
	case builtin.SameTime(nil, got, sent):
		l.quirks.respell(f, sent, got)
		return equal("same_time")
	case builtin.SameDuration(nil, got, sent):
		l.quirks.respell(f, sent, got)
		return equal("same_duration")
	case strings.HasPrefix(sent, "{") && builtin.NormalizeJSON(got) == builtin.NormalizeJSON(sent):
		l.quirks.respell(f, sent, got)
		return l.foundOnce(f, request, "state_func", "normalize_json", "%s comes back as %s", show(sent), show(got))
	case hasSent && after == "" && strings.HasSuffix(before, "/") && len(before) > 1:
		if !l.isOfThisServer(before) {
			l.quirks.set(f, "prefix", before)
		}
		return equal("same_last_segment")
	case hasSent && isPunctuation(before+after):
		l.quirks.set(f, "replace", ordered{{"pattern", "^(.*)$"}, {"with", escapeDollars(before) + "${1}" + escapeDollars(after)}})
		return equal(ignoring(before, after))
	case hasGot && isPunctuation(lostBefore+lostAfter):
		l.quirks.set(f, "replace", ordered{{"pattern", ends(lostBefore, lostAfter)}, {"with", ""}})
		return equal(ignoring(lostBefore, lostAfter))
	}
	return false
}

func isPunctuation(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func escapeDollars(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// ends is a regular expression for some text at the start and some at the end.
func ends(start, end string) string {
	var parts []string
	if start != "" {
		parts = append(parts, "^"+regexp.QuoteMeta(start))
	}
	if end != "" {
		parts = append(parts, regexp.QuoteMeta(end)+"$")
	}
	return strings.Join(parts, "|")
}

func ignoring(start, end string) string {
	return fmt.Sprintf("ignore_pattern(%s)", strconv.Quote(ends(start, end)))
}

// noteAddedKeys takes a map, or the object in a field of JSON text.
func (l *learner) noteAddedKeys(f *model.Field, request *exchange, sent, got mapping.Object) bool {
	var keys []ordered
	added := mapping.Object{}
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, wasSent := sent[key]; !wasSent {
			keys, added[key] = append(keys, ordered{{"key", key}}), l.fitForFile(f, got[key])
		}
	}
	for key, v := range sent {
		if !same(got[key], v) {
			return false
		}
	}
	if !l.foundOnce(f, request, "server_keys", keys, "the server adds the keys %s", strings.Join(slices.Sorted(maps.Keys(added)), ", ")) {
		return true // what it adds depends on what it is sent, and the first finding has most of it
	}
	l.quirks.set(f, "add_keys", added)
	return true
}

// noteItems takes a list of single values. Its order is a trial of its own.
func (l *learner) noteItems(f *model.Field, request *exchange, sent, got []any) bool {
	added := slices.Clone(got)
	for _, item := range sent {
		i := slices.IndexFunc(added, func(other any) bool { return same(other, item) })
		if i < 0 {
			i = slices.IndexFunc(added, func(other any) bool { return l.noteSpelling(f, request, item, other) })
		}
		if i < 0 {
			return false
		}
		added = slices.Delete(added, i, i+1)
	}
	// An item that comes only with another is no constant of the server's.
	usual := mapping.Items(valueIn(l.bare.held, f))
	isUsual := func(item any) bool {
		return slices.ContainsFunc(usual, func(other any) bool { return same(other, item) })
	}
	if len(added) == 0 || f.Kind != mapping.List || slices.ContainsFunc(added, func(item any) bool { return !isUsual(item) }) {
		return len(added) == 0
	}
	slices.SortFunc(added, func(a, b any) int { return strings.Compare(mapping.Text(a), mapping.Text(b)) })
	var items []ordered
	for _, item := range added {
		items = append(items, ordered{{"value", item}})
	}
	if l.foundOnce(f, request, "server_items", items, "the server adds the items %s", show(added)) {
		l.quirks.set(f, "add_items", added)
	}
	return true
}
