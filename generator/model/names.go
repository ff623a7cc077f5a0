package model

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfloom/tfloom/api"
)

// specialPackages are the names of folders and packages that the Go tool treats in a way of their own.
var specialPackages = []string{"main", "init", "internal", "vendor", "testdata", "documentation"}

// GoPackage turns a folder's name into a package name that means nothing special to Go.
func GoPackage(folder string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(folder))
	if !token.IsIdentifier(name) || slices.Contains(specialPackages, name) || isDevice(name) {
		return "api" + name
	}
	return name
}

// isDevice reports whether Windows reserves a name, such as aux. Go refuses those on every system.
func isDevice(name string) bool { return module.CheckFilePath(name) != nil }

// longestType leaves room for a suffix in a file's name, which may have 255 bytes.
const longestType = 200

// claims records which definition has each name.
type claims struct {
	taken map[[2]string]api.Pos // by scope and name
	diags api.Diagnostics
}

// claim takes a name within a scope, and reports it if it is taken. The subject starts that message.
func (c *claims) claim(scope, name string, pos api.Pos, subject string) bool {
	key := [2]string{scope, name}
	if first, taken := c.taken[key]; taken {
		c.diags.Errorf(pos, "%s is already taken at %s", subject, first)
		return false
	}
	c.taken[key] = pos
	return true
}

// claimType takes a Terraform type and its page, which is named without the provider.
func (c *claims) claimType(provider, typeName string, pos api.Pos, subject string) {
	page := strings.TrimPrefix(typeName, provider+"_")
	switch {
	case len(typeName) > longestType:
		c.diags.Errorf(pos, "%s names files, so it may have at most %d characters", subject, longestType)
	case isDevice(page):
		c.diags.Errorf(pos, "%s gives the page %s.md, which cannot be a file's name", subject, page)
	case c.claim("type", typeName, pos, subject):
		c.claim("pages of "+provider, page, pos, "the page "+page+".md")
	}
}

// checkNames finds the products and resources that would share a file, a Go name or a Terraform type.
func checkNames(m *Model) api.Diagnostics {
	c := &claims{taken: map[[2]string]api.Pos{}}
	for _, p := range m.Products {
		provider := p.Def.Provider
		c.claim("packages of "+provider, p.Package, p.Def.Pos, "the Go package name "+p.Package)
		c.claim("products of "+provider, p.Table.Name, p.Def.At("name"), "the product name "+p.Def.Name)
		for _, r := range p.Resources {
			at := r.Def.At("name")
			if c.claim("resources of "+p.Def.Folder, strings.ToLower(r.Name), at, "the resource name "+r.Def.Name) && !r.IAMOnly {
				c.claimType(provider, r.Type, at, "the Terraform type of "+r.Def.Name+", "+r.Type+",")
			}
			if r.IAM == nil {
				continue
			}
			for _, kind := range []string{"_iam_policy", "_iam_binding", "_iam_member"} {
				c.claimType(provider, r.Type+kind, r.IAM.Pos, "the Terraform type "+r.Type+kind)
			}
		}
	}
	return c.diags
}
