// Package scaffold writes first drafts of YAML: a new repository, or a resource or field from an
// API's own description. It also lists what definitions lack of that description.
package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// Document is an API's description.
type Document struct {
	*discovery.API
	// Ref is how a product's discovery key would name it, or "" if it lies outside the root.
	Ref string
	// File is the document as the user has named it.
	File string
}

// explain reports a fault in the part of the document that is needed.
func (d *Document) explain(fault string) error { return fmt.Errorf("%s: %s", d.File, fault) }

// Source holds the descriptions of an API. Beta may be nil.
type Source struct{ GA, Beta *Document }

// newest returns the description that has every field.
func (s Source) newest() *Document {
	if s.Beta != nil {
		return s.Beta
	}
	return s.GA
}

// OpenSource reads the documents that are named. With none named, it reads those that the
// product's versions name.
func OpenSource(ctx context.Context, root string, product *api.Product, ga, beta string) (source Source, err error) {
	if ga == "" && product != nil {
		for _, v := range product.Versions {
			name := v.Discovery
			if name != "" && !strings.HasPrefix(name, "go:") {
				name = filepath.Join(root, name)
			}
			if v.Name == "ga" || len(product.Versions) == 1 {
				ga = name
			} else if v.Name == "beta" && beta == "" {
				beta = name
			}
		}
	}
	if ga == "" {
		return source, errors.New("name the API's description with --from, or with discovery under the product's versions")
	}
	var reading errgroup.Group
	if beta != "" {
		reading.Go(func() (err error) {
			source.Beta, err = openDocument(ctx, root, beta)
			return err
		})
	}
	first, err := openDocument(ctx, root, ga)
	betaErr := reading.Wait()
	source.GA = first
	return source, cmp.Or(err, betaErr)
}

func openDocument(ctx context.Context, root, name string) (*Document, error) {
	switch {
	case strings.Contains(name, "://"):
		return nil, fmt.Errorf("%s is an address, and tfloom fetches nothing; download it and name the file", name)
	case strings.HasPrefix(name, "go:"):
		description, err := discovery.Load(ctx, root, name)
		return &Document{API: description, Ref: name, File: name}, err
	}
	description, err := discovery.LoadFile(name)
	return &Document{API: description, Ref: underRoot(root, name), File: name}, err
}

func underRoot(root, name string) string {
	root, errRoot := filepath.Abs(root)
	name, errName := filepath.Abs(name)
	rel, err := filepath.Rel(root, name)
	if errRoot != nil || errName != nil || err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}
