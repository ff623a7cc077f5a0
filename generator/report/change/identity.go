package change

import (
	"slices"

	"github.com/tfloom/tfloom/generator/internal/markdown"
)

// identity finds what would keep Terraform from opening a stored identity, or fail an import by one.
func (c *comparison) identity() {
	const subject = "identity"
	old, now := c.old.resource.Identity, c.new.resource.Identity
	source := &c.new.resource.Def.Source
	if old == nil {
		return
	}
	pos := at(source, "import_format", "identity", "self_link", "base_url")
	if now == nil {
		pos = at(source, "exclude_identity_generation", "exclude_read", "import_format", "self_link", "base_url")
		c.find(identityChanged, subject, pos, "was removed")
		return
	}
	if now.Version < old.Version {
		c.find(identityChanged, subject, source.At("identity_schema_version"), "has the version %d in place of %d", now.Version, old.Version)
	}
	lost := without(slices.Concat(old.Required, old.Optional), slices.Concat(now.Required, now.Optional))
	imported := len(c.old.imports) > 0 && len(c.new.imports) > 0
	switch {
	case len(lost) == 0:
	case now.Version <= old.Version:
		c.find(identityChanged, subject, pos, "no longer has %s, and its version has not risen", markdown.Codes(lost, "and"))
	case imported:
		c.find(importChanged, subject, pos, "no longer takes %s", markdown.Codes(lost, "or"))
	}
	if needed := without(now.Required, old.Required); len(needed) > 0 && imported {
		c.find(importChanged, subject, pos, "now needs %s", markdown.Codes(needed, "and"))
	}
}
