package change

import (
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func (c *comparison) added() {
	if c.earlier(c.new) != nil {
		c.say(Promoted, "", "promoted from a less stable version")
		return
	}
	c.say(Added, "", "added")
	c.touched = slices.Collect(model.Walk(c.new.fields))
}

func (c *comparison) removed(after *model.Model) {
	c.say(Removed, "", "removed")
	if moved := c.later(c.old); moved != nil {
		c.find(betaOnly, "", at(&moved.resource.Def.Source, "min_version", "name"), "is no longer in the %s version", after.Version)
		return
	}
	// The definition may still be there, under another type name or without this part.
	def := c.old.resource.Def
	for _, p := range after.Products {
		i := slices.IndexFunc(p.Def.Resources, func(r *api.Resource) bool { return r.Stem == def.Stem })
		if i >= 0 && p.Def.Folder == c.old.resource.Product.Def.Folder {
			def = p.Def.Resources[i]
		}
	}
	switch c.old.what {
	case resource:
		c.find(resourceRemoved, "", at(&def.Source, "exclude", "exclude_resource", "name"), "was removed")
	case listResource:
		c.find(dataSourceRemoved, "", at(&def.Source, "generate_list_resource", "name"), "was removed")
	default:
		c.find(dataSourceRemoved, "", at(&def.Source, "data_source", "datasource_experimental", "name"), "was removed")
	}
}

func (c *comparison) compare() {
	if c.new.what == dataSource && !c.new.iam {
		c.lookup()
	}
	if !c.new.derived {
		c.definition()
		c.timeouts()
		c.deletion()
	}
	c.imports()
	c.fields(c.old.fields, c.new.fields, nil)
}

func (c *comparison) definition() {
	old, r := c.old.resource, c.new.resource
	source := &r.Def.Source
	for _, d := range keyChanges(old.Def, r.Def, r.Product.Version.Name, "name", "properties", "parameters", "virtual_fields", "timeouts",
		"min_version", "data_source", "datasource_experimental", "generate_list_resource") {
		c.say(d.kind, "", "%s", d.text)
	}
	from, to := mapping.PlainPlaceholders(old.Table.Mapping.ID), mapping.PlainPlaceholders(r.Table.Mapping.ID)
	if from != to {
		c.find(idChanged, "", at(source, "id_format", "self_link", "base_url"), "has the id %s in place of %s", markdown.Code(to), markdown.Code(from))
	}
	if r.Def.SchemaVersion < old.Def.SchemaVersion {
		c.find(versionLowered, "", source.At("schema_version"), "has the schema version %d in place of %d", r.Def.SchemaVersion, old.Def.SchemaVersion)
	}
	c.identity()
	if r.Table.ExcludeRead && !old.Table.ExcludeRead {
		c.find(becomesUnread, "", source.At("exclude_read"), "is no longer read")
	}
}

func (c *comparison) lookup() {
	was, _ := c.old.resource.Table.Lookup()
	now, _ := c.new.resource.Table.Lookup()
	for _, name := range without(now, was) {
		c.find(becomesRequired, name, at(&c.new.resource.Def.Source, "self_link", "base_url"), "is now required")
	}
}

func (c *comparison) timeouts() {
	old, r := c.old.resource.Timeouts, c.new.resource
	source := &r.Def.Source
	if r.Def.Timeouts != nil {
		source = &r.Def.Timeouts.Source
	}
	var raised []string
	var limits []int
	for _, t := range []struct {
		action, key string
		from, to    int
	}{
		{"create", "insert_minutes", old.Create, r.Timeouts.Create},
		{"update", "update_minutes", old.Update, r.Timeouts.Update},
		{"delete", "delete_minutes", old.Delete, r.Timeouts.Delete},
	} {
		switch {
		case t.to == t.from || t.from == 0:
		case t.to == 0:
			c.find(timeoutCut, "timeouts."+t.action, at(&r.Def.Source, "immutable"), "can no longer be set")
		case t.to < t.from:
			c.say(Changed, "", "cut the default %s timeout from %s to %s", t.action, duration(t.from), duration(t.to))
			c.find(timeoutCut, "timeouts."+t.action, source.At(t.key), "defaults to %s in place of %s", duration(t.to), duration(t.from))
		default:
			raised, limits = append(raised, t.action), append(limits, t.to)
		}
	}
	if len(raised) > 1 && slices.Min(limits) == slices.Max(limits) {
		c.say(Relaxed, "", "increased the default %s timeouts to %s", markdown.List(raised, "and"), duration(limits[0]))
		return
	}
	for i, action := range raised {
		c.say(Relaxed, "", "increased the default %s timeout to %s", action, duration(limits[i]))
	}
}

func duration(minutes int) string {
	switch {
	case minutes == 1:
		return "1 minute"
	case minutes > 60 && minutes%60 == 0:
		return fmt.Sprintf("%d hours", minutes/60)
	}
	return fmt.Sprintf("%d minutes", minutes)
}

func (c *comparison) deletion() {
	pos := at(&c.new.resource.Def.Source, "deletion_policy_default", "exclude_delete", "deletion_policy_exclude")
	if from, to := destroy(c.old.resource), destroy(c.new.resource); from != to {
		c.find(deletionChanged, "", pos, "is %s on destroy by default, where it was %s", to, from)
	}
}

// destroy says what becomes of a resource whose configuration says nothing about it.
func destroy(r *model.Resource) string {
	var policy any
	if f := model.Named(r.Fields, r.Table.DeletionPolicy); f != nil {
		policy = f.Default
	}
	switch {
	case policy == "PREVENT" || slices.ContainsFunc(r.Fields, func(f *model.Field) bool { return f.PreventsDelete && f.Default == true }):
		return "protected"
	case policy == "ABANDON" || r.Table.Delete.Method == "":
		return "abandoned"
	}
	return "deleted"
}

func (c *comparison) imports() {
	source := &c.new.resource.Def.Source
	if c.new.iam && c.new.resource.Def.IAMPolicy.Has("import_format") {
		source = &c.new.resource.Def.IAMPolicy.Source
	}
	if len(c.old.imports) > 0 && len(c.new.imports) == 0 {
		c.find(importerRemoved, "", source.At("exclude_import"), "can no longer be imported")
		return
	}
	lost := slices.DeleteFunc(slices.Clone(c.old.imports), func(old string) bool {
		return slices.ContainsFunc(c.new.imports, func(format string) bool { return acceptsAllOf(format, old) })
	})
	if len(lost) > 0 {
		c.find(importChanged, "", at(source, "import_format", "self_link", "base_url"), "can no longer be imported as %s", markdown.Codes(lost, "or"))
	}
	if slices.Equal(c.old.imports, c.new.imports) {
		return
	}
	for _, format := range without(c.old.imports, lost) {
		// Each placeholder's own name stands for its value.
		id := mapping.Rewrite(format, func(p mapping.Piece) string { return "<" + p.Name + ">" })
		was, now := firstMatch(c.old.imports, id), firstMatch(c.new.imports, id)
		if mapping.PlainPlaceholders(was) != mapping.PlainPlaceholders(now) {
			c.find(importChanged, "", at(source, "import_format", "self_link", "base_url"), "now reads an id of the form %s as %s", markdown.Code(was), markdown.Code(now))
		}
	}
}

// acceptsAllOf reports whether an import format matches every id that an older one did. It may let
// more of its placeholders hold slashes, but none fewer.
func acceptsAllOf(format, old string) bool {
	return slices.EqualFunc(mapping.Pieces(format), mapping.Pieces(old), func(now, was mapping.Piece) bool {
		return now.Text == was.Text && now.Name == was.Name && (now.Escaped || !was.Escaped)
	})
}

// firstMatch returns the format that import would read an id by.
func firstMatch(formats []string, id string) string {
	for _, format := range formats {
		if _, ok := mapping.Parse(format, id); ok {
			return format
		}
	}
	return ""
}
