// Package templates holds the text that downstreams are made from: a folder of templates for each
// target, and the runtime packages that are copied into them.
package templates

import "embed"

// FS has the templates and the runtime's sources.
//
//go:embed */*.tmpl runtime
var FS embed.FS

// RuntimeImport is the import path of the runtime in this module. Copies get the downstream's own.
const RuntimeImport = "github.com/tfloom/tfloom/templates/runtime"

// Interface numbers what the generator and these files expect of each other: the fields that templates
// are given, the runtime's packages, and the names in them that generated code uses. Raise it when
// today's generator could no longer work with the files of the commit before. A root that is a checkout
// with another number gets the built-in files.
const Interface = 1
