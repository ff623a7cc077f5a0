package discovery

import (
	"context"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// LibraryModule has Google's Go clients, and beside each the discovery document that it was made from.
const LibraryModule = "google.golang.org/api"

// Library finds the documents in one version of LibraryModule.
type Library struct{ dir func() (string, error) }

// NewLibrary returns a library that is downloaded, if the module cache lacks it, when it is first needed.
func NewLibrary(ctx context.Context, version string) *Library {
	return &Library{sync.OnceValues(func() (string, error) { return download(ctx, LibraryModule+"@"+version) })}
}

// googleAddress takes an address apart into its service and its path. A location may come before or
// after the service, and some old APIs share the host www.
var googleAddress = regexp.MustCompile(`^https://(?:[^./]*-)?(\w+)(?:\.[^./]+\.rep)?\.googleapis\.com(?:/|$)(.*)`)

// Find returns the description of the Google API at a base address, or nil if the library has none.
// An address that names no version gets all of the service's versions as one API.
func (l *Library) Find(baseURL string) (*API, error) {
	match := googleAddress.FindStringSubmatch(baseURL)
	if match == nil {
		return nil, nil
	}
	service, basePath := match[1], strings.TrimPrefix(strings.TrimSuffix(match[2], "/")+"/", "/")
	if service == "www" {
		service, _, _ = strings.Cut(basePath, "/")
	}
	dir, err := l.dir()
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(os.DirFS(dir), strings.ToLower(service)+"/*/*-api.json")
	if err != nil {
		return nil, err
	}
	var versions []*API
	for _, file := range files {
		version, err := LoadFile(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
		version.fromRoot()
		serves := func(m *Method) bool { return strings.HasPrefix(m.Path, basePath) }
		if slices.ContainsFunc(version.Methods, serves) {
			versions = append(versions, version)
		}
	}
	return merge(versions), nil
}

// fromRoot moves the path of BaseURL into the methods.
func (a *API) fromRoot() {
	prefix := a.BasePath()
	a.BaseURL = strings.TrimSuffix(a.BaseURL, prefix)
	for _, m := range a.Methods {
		m.Path = prefix + m.Path
	}
}

// BasePath returns what comes between the host's slash and the methods' paths.
func (a *API) BasePath() string {
	base, err := url.Parse(a.BaseURL)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(base.Path, "/")
}

func merge(versions []*API) *API {
	if len(versions) == 0 {
		return nil
	}
	all := versions[0]
	for _, other := range versions[1:] {
		all.Version += "+" + other.Version
		all.Revision = min(all.Revision, other.Revision)
		all.Methods = append(all.Methods, other.Methods...)
		maps.Copy(all.Schemas, other.Schemas)
	}
	slices.SortStableFunc(all.Methods, func(a, b *Method) int { return strings.Compare(a.ID, b.ID) })
	return all
}
