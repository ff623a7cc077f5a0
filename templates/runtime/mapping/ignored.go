package mapping

import "maps"

// KeepIgnored returns some labels with those that the provider ignores as they were before. Reads and
// plans both pass through it, so state never shows a change to one and no request carries it.
func (s *Settings) KeepIgnored(labels, before Object) Object {
	if s.IgnoresLabel == nil {
		return labels
	}
	kept := Object{}
	maps.Copy(kept, labels)
	maps.DeleteFunc(kept, func(key string, _ any) bool { return s.IgnoresLabel(key) })
	for key, v := range before {
		if s.IgnoresLabel(key) {
			kept[key] = v
		}
	}
	return kept
}

// UnreadIgnored undoes what a read has done to the labels that the provider ignores.
func (s *Scope) UnreadIgnored(read Object) {
	for _, f := range s.Fields {
		if f.Labels == nil || s.Settings.IgnoresLabel == nil {
			continue
		}
		for _, name := range []string{f.Name, f.Labels.Merged, f.Labels.Effective} {
			if read[name] != nil || s.Attrs[name] != nil {
				read[name] = s.Settings.KeepIgnored(AsObject(read[name]), AsObject(s.Attrs[name]))
			}
		}
	}
}
