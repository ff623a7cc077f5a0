package mapping

import (
	"regexp"
	"slices"
	"sync"
)

// Condition tests attributes. Every part must hold, so the zero Condition always does.
type Condition struct {
	Set    string
	When   []Match
	Unless []Match
}

// Match is an attribute's path and a regular expression for its whole value.
type Match struct{ Path, Pattern string }

var expressions sync.Map // pattern to *regexp.Regexp

// whole compiles a pattern, once, to match all of a text. It gives nil for an invalid one.
func whole(pattern string) *regexp.Regexp {
	re, cached := expressions.Load(pattern)
	if !cached {
		compiled, _ := regexp.Compile(`^(?:` + pattern + `)$`)
		re, _ = expressions.LoadOrStore(pattern, compiled)
	}
	return re.(*regexp.Regexp)
}

// Holds reports whether the condition is true of the scope's attributes.
func (s *Scope) Holds(c Condition) bool {
	matches := func(m Match) bool {
		re := whole(m.Pattern)
		return re != nil && re.MatchString(Text(s.Get(m.Path)))
	}
	return (c.Set == "" || !IsEmpty(s.Get(c.Set))) &&
		!slices.ContainsFunc(c.When, func(m Match) bool { return !matches(m) }) &&
		!slices.ContainsFunc(c.Unless, matches)
}

// Paths lists the attributes that the condition tests.
func (c Condition) Paths() (paths []string) {
	if c.Set != "" {
		paths = append(paths, c.Set)
	}
	for _, m := range slices.Concat(c.When, c.Unless) {
		paths = append(paths, m.Path)
	}
	return paths
}
