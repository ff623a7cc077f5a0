package mapping

import "fmt"

// OnAssumption is the key in Scope.Extra of the func(string) that hears what Assume is told. No
// placeholder can have this name.
const OnAssumption = "{{assumption}}"

// Assume lets an expand hook or an encoder say that it has chosen one of several meanings, where
// only a request could tell which is right. The converter makes no requests, so it warns its user.
func (s *Scope) Assume(format string, args ...any) {
	if hear, listening := s.Extra[OnAssumption].(func(string)); listening {
		hear(fmt.Sprintf(format, args...))
	}
}
