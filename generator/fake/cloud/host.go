package cloud

import (
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Token is the dummy credential that a provider is given.
const Token = secret

// Env is Cloud.Env for a fake at any address.
func (b *Blueprint) Env(address string) []string {
	return (&Cloud{Address: address, blueprint: b}).Env()
}

// NewServer returns a new, empty fake that has no listener. It is quick to make, since each product's
// API is set up by its first request.
func (b *Blueprint) NewServer() *fake.Server {
	server := fake.NewServer()
	for _, p := range b.products {
		server.Mount(p.Def.Folder, &lazyAPI{product: p})
	}
	return server
}

type lazyAPI struct {
	product *product
	api     fake.API
}

func (l *lazyAPI) Serve(store fake.Store, req *fake.Request) *fake.Response {
	if l.api == nil {
		l.api = l.product.newAPI(true)
	}
	return l.api.Serve(store, req)
}

// Locate gives the fake's path for a real host and path, and reports whether a product has that host.
// Products may share a host. The one whose base path fits is taken, and of those the preferred folder.
func (b *Blueprint) Locate(host, path, preferred string) (string, bool) {
	path = strings.TrimPrefix(path, "/")
	var best *product
	bestFit := 0
	for _, p := range b.products {
		if !p.hasHost(host) {
			continue
		}
		fit := 1
		if strings.HasPrefix(path, p.basePath) {
			fit += 2
		}
		if p.Def.Folder == preferred {
			fit++
		}
		if fit > bestFit {
			best, bestFit = p, fit
		}
	}
	if best == nil {
		return "", false
	}
	return "/" + best.Def.Folder + "/" + strings.TrimPrefix(path, strings.TrimSuffix(best.basePath, best.prefix)), true
}

// hasHost allows any text for a placeholder. Some APIs put a location before a host that has none.
func (p *product) hasHost(host string) bool {
	if len(mapping.Placeholders(p.host)) == 0 {
		return host == p.host || strings.HasSuffix(host, "-"+p.host)
	}
	// A placeholder at either end has no text, and so fits any host.
	pieces := mapping.Pieces(p.host)
	before, after := pieces[0].Text, pieces[len(pieces)-1].Text
	return strings.HasPrefix(host, before) && strings.HasSuffix(host, strings.TrimLeft(after, ".-"))
}
