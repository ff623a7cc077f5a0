package mapping

import (
	"cmp"
	"strings"
)

// Conventions are a vendor's rules for addresses and links.
type Conventions interface {
	// Placeholder returns what {{name}} stands for, given the text of that attribute, which may be empty.
	Placeholder(root *Scope, name, written string) string
	// Setting returns the provider's value for a name. It may follow from other settings.
	Setting(values map[string]string, name string) string
	// SamePath reports whether two links, each a URL or a path, lead to one object.
	SamePath(a, b string) bool
	// Respells reports whether the path in state is the server's own spelling of the configured one.
	Respells(s *Scope, state, config string) bool
}

// Conventions returns the vendor's rules, or else plain ones. The scope may be nil.
func (s *Scope) Conventions() Conventions {
	if s == nil || s.Settings == nil || s.Settings.Conventions == nil {
		return plainConventions{}
	}
	return s.Settings.Conventions
}

// Setting returns the provider's value for a name, or "".
func (s *Scope) Setting(name string) string { return s.Conventions().Setting(s.Settings.Values, name) }

// plainConventions serve a vendor that has no rules of its own.
type plainConventions struct{}

func (plainConventions) Placeholder(root *Scope, name, written string) string {
	return cmp.Or(written, root.Settings.Values[name])
}

func (plainConventions) Setting(values map[string]string, name string) string { return values[name] }

// SamePath takes a URL for the path that it ends in.
func (plainConventions) SamePath(a, b string) bool {
	endsIn := func(url, path string) bool {
		isURL, isPath := strings.Contains(url, "//"), strings.Contains(path, "/")
		return isURL && isPath && strings.HasSuffix(url, "/"+strings.TrimPrefix(path, "/"))
	}
	return a == b || endsIn(a, b) || endsIn(b, a)
}

func (plainConventions) Respells(*Scope, string, string) bool { return false }
