package synth

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// rules are what a field's hooks ask of its values. A hook from overrides/ cannot be run here, so what it
// asks is guessed from its name and its arguments.
type rules struct {
	// hookNames has the names of the hooks in lower case, with spaces between them.
	hookNames string
	patterns  []*regexp.Regexp
	// low and high bound a number, and shortest and longest the length of a text.
	low, high         int64
	shortest, longest int64
}

func rulesOf(r *model.Resource, f *model.Field) rules {
	out := rules{low: math.MinInt64, high: math.MaxInt64, longest: math.MaxInt64}
	hooks := slices.Concat(f.Checks, f.ItemChecks, r.HooksIn(&f.Expand, &f.Flatten, &f.Equal, &f.Normalize, &f.Hash))
	for _, h := range hooks {
		if h.Builtin == "Regexp" {
			if re, err := regexp.Compile(mapping.Text(h.Args[0])); err == nil {
				out.patterns = append(out.patterns, re)
			}
			continue
		}
		function, _, _ := strings.Cut(h.Ref, "(")
		name := strings.ToLower(h.Builtin + " " + function + " ")
		out.hookNames += name
		out.takeBounds(name, h.Args)
	}
	return out
}

// takeBounds reads a hook's whole-number arguments as limits, as in IntBetween(1, 5) or StringLenBetween(1, 63).
func (r *rules) takeBounds(hookName string, args []any) {
	bounds := []*int64{&r.low, &r.high}
	switch {
	case strings.Contains(hookName, "len"):
		bounds = []*int64{&r.shortest, &r.longest}
	case strings.Contains(hookName, "atmost"):
		bounds = []*int64{&r.high}
	}
	for i, arg := range args {
		if n, isNumber := arg.(int64); isNumber && i < len(bounds) {
			*bounds[i] = n
		}
	}
}

// hookNamed reports whether the name of any of the hooks has a word in it.
func (r *rules) hookNamed(word string) bool { return strings.Contains(r.hookNames, word) }

// number counts n up from the usual value, or down if that would pass the upper bound.
func (r *rules) number(usual int64, n int) int64 {
	v, step := min(max(usual, r.low), r.high), int64(n)
	if v <= r.high-step {
		return v + step
	}
	return max(v-step, r.low)
}

// Accepts reports whether text meets the field's patterns and limits on length.
func Accepts(r *model.Resource, f *model.Field, text string) bool {
	rules := rulesOf(r, f)
	return rules.accepts(text)
}

// AcceptsNumber reports whether a whole number is within the field's limits.
func AcceptsNumber(r *model.Resource, f *model.Field, n int64) bool {
	rules := rulesOf(r, f)
	return rules.low <= n && n <= rules.high
}

func (r *rules) accepts(text string) bool {
	length := int64(utf8.RuneCountInString(text))
	if length == 0 || length < r.shortest || length > r.longest {
		return false
	}
	return !slices.ContainsFunc(r.patterns, func(re *regexp.Regexp) bool { return !re.MatchString(text) })
}

// fit returns text that meets the rules: the usual text, another spelling of it, or else text that is made
// from a pattern. If none does, it returns the usual text.
func (r *rules) fit(usual string, n int) string {
	bare := strings.ReplaceAll(usual, "-", "")
	snake := strings.ReplaceAll(usual, "-", "_")
	padded, clipped := usual, bare
	if lacking := r.shortest - int64(len(usual)); lacking > 0 {
		const mostPadding = 4096
		padded += strings.Repeat("x", int(min(lacking, mostPadding)))
	}
	if r.longest > 0 && int64(len(bare)) > r.longest {
		clipped = bare[:r.longest-1] + strconv.Itoa(n%10)
	}
	for _, text := range []string{usual, snake, bare, strings.ToUpper(snake), padded, clipped} {
		if r.accepts(text) {
			return text
		}
	}
	if text, ok := textMatching(r.patterns, usual, n, r.accepts); ok {
		return text
	}
	return usual
}
