package synth

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// rules are what a field's hooks ask of its values. A hook from overrides is known only by name.
type rules struct {
	names             string
	patterns          []*regexp.Regexp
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
		ref, _, _ := strings.Cut(h.Ref, "(")
		name := strings.ToLower(h.Builtin + " " + ref + " ")
		out.names += name
		bounds := []*int64{&out.low, &out.high}
		if strings.Contains(name, "len") {
			bounds = []*int64{&out.shortest, &out.longest}
		} else if strings.Contains(name, "atmost") {
			bounds = bounds[1:]
		}
		for i, arg := range h.Args {
			if n, isNumber := arg.(int64); isNumber && i < len(bounds) {
				*bounds[i] = n
			}
		}
	}
	return out
}

func (r rules) uses(word string) bool { return strings.Contains(r.names, word) }

// number counts up from the usual value, within the bounds.
func (r rules) number(usual int64, n int) int64 {
	v, step := min(max(usual, r.low), r.high), int64(n)
	if v <= r.high-step {
		return v + step
	}
	return max(v-step, r.low)
}

// Accepts reports whether text meets the field's patterns and limits on length.
func Accepts(r *model.Resource, f *model.Field, text string) bool { return rulesOf(r, f).accepts(text) }

func (r rules) accepts(text string) bool {
	length := int64(utf8.RuneCountInString(text))
	return text != "" && length >= r.shortest && length <= r.longest &&
		!slices.ContainsFunc(r.patterns, func(re *regexp.Regexp) bool { return !re.MatchString(text) })
}

// text returns the usual text, a respelling of it, or else text made from a pattern.
func (r rules) text(usual string, n int) string {
	bare := strings.ReplaceAll(usual, "-", "")
	snake := strings.ReplaceAll(usual, "-", "_")
	const mostPadding = 1 << 12
	padded := usual + strings.Repeat("x", int(min(max(r.shortest-int64(len(usual)), 0), mostPadding)))
	clipped := bare
	if r.longest > 0 && int64(len(bare)) > r.longest {
		clipped = bare[:r.longest-1] + strconv.Itoa(n%10)
	}
	for _, text := range []string{usual, snake, bare, strings.ToUpper(snake), padded, clipped} {
		if r.accepts(text) {
			return text
		}
	}
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(usual)) // a hash never fails
	random := rand.New(rand.NewPCG(seed.Sum64(), uint64(n)))
	for _, re := range r.patterns {
		tree, _ := syntax.Parse(re.String(), syntax.Perl) // it has compiled
		for range 16 * tries {
			if text := spell(tree, random); r.accepts(text) {
				return text
			}
		}
	}
	return usual
}

// spell writes text that a parsed expression matches.
func spell(re *syntax.Regexp, random *rand.Rand) string {
	repeat := func(least, most int) string {
		const usual = 6
		if most < 0 || most > least+usual {
			least, most = least+usual/2, least+usual
		}
		var b strings.Builder
		for range least + random.IntN(most-least+1) {
			b.WriteString(spell(re.Sub[0], random))
		}
		return b.String()
	}
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		return fromClass(re.Rune, random)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return fromClass([]rune{'a', 'z'}, random)
	case syntax.OpAlternate:
		return spell(re.Sub[random.IntN(len(re.Sub))], random)
	case syntax.OpStar:
		return repeat(0, -1)
	case syntax.OpPlus:
		return repeat(1, -1)
	case syntax.OpQuest:
		return repeat(1, 1)
	case syntax.OpRepeat:
		return repeat(re.Min, re.Max)
	}
	var b strings.Builder
	for _, sub := range re.Sub {
		b.WriteString(spell(sub, random))
	}
	return b.String()
}

// fromClass picks the plainest kind of character that pairs of bounds allow.
func fromClass(bounds []rune, random *rand.Rand) string {
	for _, kind := range [][2]rune{{'a', 'z'}, {'1', '9'}, {'A', 'Z'}, {'!', '~'}, {0, utf8.MaxRune}} {
		for i := 0; i < len(bounds); i += 2 {
			if low, high := max(bounds[i], kind[0]), min(bounds[i+1], kind[1]); low <= high {
				return string(low + random.Int32N(high-low+1))
			}
		}
	}
	return ""
}
