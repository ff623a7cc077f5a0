package cai

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// Placeholder stands for a part of a name that is unknown or sensitive. It is the same on every
// run, and differs between resources.
func Placeholder(address, attribute string) string {
	sum := sha256.Sum256([]byte(address + " " + attribute))
	return fmt.Sprintf("placeholder-%x", sum[:6])
}

var placeholder = regexp.MustCompile(`(^|/)placeholder-[0-9a-f]{12}($|/)`)

// HasPlaceholder reports whether a segment of a name or link is a Placeholder.
func HasPlaceholder(text string) bool {
	return strings.Contains(text, "placeholder-") && placeholder.MatchString(text)
}

var anyPlaceholder = regexp.MustCompile(`placeholder-[0-9a-f]{12}`)

// PlaceholdersIn lists each Placeholder in a text.
func PlaceholdersIn(text string) []string {
	if !strings.Contains(text, "placeholder-") {
		return nil
	}
	return anyPlaceholder.FindAllString(text, -1)
}
