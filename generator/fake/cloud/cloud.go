// Package cloud puts together the fake that a provider runs against: for each product a hand-written
// or generic API, its quirks, and the check of each request and response against the API's description.
package cloud

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/model"
)

// The place that a provider is pointed at.
const (
	Project = "demo"
	Region  = "us-central1"
	Zone    = "us-central1-a"
	secret  = "dummy-token"
)

// Blueprint is what is read from disk to make a fake. Any number of fakes can start from one.
type Blueprint struct {
	downstreams []*api.Downstream
	products    []*product
}

type product struct {
	*model.Product
	// host and basePath are the real API's, and prefix is the fake's path after the product's folder.
	host, basePath, prefix string
	contract               *contract.Contract
	quirks                 generic.Quirks
	// plainErrors is true unless the provider reads errors in Google's form.
	plainErrors bool
	// noContract says why there is no contract.
	noContract string
}

// Add makes the blueprint serve a downstream's products.
func (b *Blueprint) Add(ctx context.Context, project *api.Project, d *api.Downstream, m *model.Model) error {
	b.downstreams = append(b.downstreams, d)
	library := Library(ctx)
	for _, p := range m.Products {
		served := &product{Product: p, plainErrors: d.Auth != "google"}
		_, address, _ := strings.Cut(p.Version.BaseURL, "://")
		served.host, served.basePath, _ = strings.Cut(strings.TrimSuffix(address, "/")+"/", "/")
		served.prefix = strings.TrimPrefix(served.basePath, strings.Split(served.host, ".")[0]+"/")
		quirks, diags := ReadQuirks(project, p.Def)
		if err := diags.Err(); err != nil {
			return err
		}
		served.quirks = quirks
		if err := served.describe(ctx, project, library); err != nil {
			return err
		}
		b.products = append(b.products, served)
	}
	return nil
}

// Cloud is a running fake.
type Cloud struct {
	*fake.Server
	// Address is http://127.0.0.1:PORT.
	Address string

	blueprint *Blueprint
	listener  *http.Server
}

// Start serves a new, empty fake on a loopback port. Port 0 takes any that is free.
func (b *Blueprint) Start(port int) (*Cloud, error) {
	socket, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	c := &Cloud{Server: fake.NewServer(), Address: "http://" + socket.Addr().String(), blueprint: b}
	for _, p := range b.products {
		c.Mount(p.Def.Folder, p.newAPI(false))
	}
	c.listener = &http.Server{Handler: c.Server, ReadHeaderTimeout: time.Minute}
	go func() { _ = c.listener.Serve(socket) }() // it ends with Close
	return c, nil
}

// Close stops the fake.
func (c *Cloud) Close() { _ = c.listener.Close() }

// Endpoints returns the address of each product, by its name.
func (c *Cloud) Endpoints() map[string]string {
	endpoints := map[string]string{}
	for _, p := range c.blueprint.products {
		endpoints[p.Table.Name] = c.endpoint(p)
	}
	return endpoints
}

func (c *Cloud) endpoint(p *product) string { return c.Address + "/" + p.Def.Folder + "/" + p.prefix }

// Env returns the variables, as NAME=VALUE, that point the providers at the fake.
func (c *Cloud) Env() []string {
	env := map[string]string{}
	for _, d := range c.blueprint.downstreams {
		prefix := strings.ToUpper(d.Provider)
		switch d.Auth {
		case "google":
			prefix = "GOOGLE"
			maps.Copy(env, map[string]string{"GOOGLE_OAUTH_ACCESS_TOKEN": secret, "GOOGLE_PROJECT": Project, "GOOGLE_REGION": Region, "GOOGLE_ZONE": Zone})
		case "aws":
			maps.Copy(env, map[string]string{
				"AWS_ACCESS_KEY_ID": "dummy-key", "AWS_SECRET_ACCESS_KEY": secret, "AWS_REGION": eks.Region, "AWS_EC2_METADATA_DISABLED": "true",
			})
		default:
			env[prefix+"_TOKEN"] = secret
		}
		for _, p := range c.blueprint.products {
			if p.Def.Provider == d.Provider {
				env[prefix+"_"+strings.ToUpper(p.Table.Name)+"_CUSTOM_ENDPOINT"] = c.endpoint(p)
			}
		}
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(env)) {
		pairs = append(pairs, name+"="+env[name])
	}
	return pairs
}
