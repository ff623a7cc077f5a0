package synth

import (
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// textMatching makes up text that a pattern matches and that accept takes. The same arguments give the same text.
func textMatching(patterns []*regexp.Regexp, seed string, n int, accept func(string) bool) (string, bool) {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(seed)) // a hash never fails
	random := rand.New(rand.NewPCG(hash.Sum64(), uint64(n)))
	for _, re := range patterns {
		tree, _ := syntax.Parse(re.String(), syntax.Perl) // it has compiled
		for range 16 * tries {
			if text := spell(tree, random); accept(text) {
				return text, true
			}
		}
	}
	return "", false
}

// spell writes text that a parsed expression matches.
func spell(re *syntax.Regexp, random *rand.Rand) string {
	repeat := func(least, most int) string {
		// A repeat with no limit, or a high one, goes a few past its least.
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

// fromClass picks a character of a class, which is given as pairs of first and last characters. It
// prefers a lower-case letter, then a digit, a capital, and anything printable.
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
