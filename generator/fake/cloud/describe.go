package cloud

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates"
)

var pinnedLibrary = regexp.MustCompile(regexp.QuoteMeta(discovery.LibraryModule) + ` (v\S+)`)

// Library returns Google's descriptions at the version that generated providers are built with, so
// that finding one downloads nothing more.
func Library(ctx context.Context) *discovery.Library {
	pins, _ := templates.FS.ReadFile("pins/google.mod.tmpl") // it is embedded
	return discovery.NewLibrary(ctx, string(pinnedLibrary.FindSubmatch(pins)[1]))
}

// describe reads the description that the product names, or else looks for Google's own.
func (p *product) describe(ctx context.Context, project *api.Project, library *discovery.Library) error {
	if ref := p.Version.Discovery; ref != "" {
		description, err := discovery.Load(ctx, project.Root, ref)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Version.At("discovery"), err)
		}
		p.adopt(&contract.Contract{API: description, BasePath: p.basePath})
		return nil
	}
	p.noContract = "the product names no API description"
	if len(p.Resources) == 0 {
		return nil
	}
	description, err := library.Find(p.Version.BaseURL)
	if err != nil {
		return fmt.Errorf("looking for the description of %s: %w", p.Version.BaseURL, err)
	}
	if description == nil {
		if strings.HasSuffix(p.host, ".googleapis.com") {
			p.noContract += ", and " + discovery.LibraryModule + " has none for " + p.Version.BaseURL
		}
		return nil
	}
	p.adopt(&contract.Contract{API: description, BasePath: p.basePath, Found: true})
	for _, r := range p.Resources {
		p.contract.Excuse(p.contract.Review(r))
	}
	return nil
}

// adopt takes a description, and corrects it by what the quirks say of the server.
func (p *product) adopt(description *contract.Contract) {
	p.contract = description
	for _, r := range p.Resources {
		description.Amend(r, observed(r, p.quirks[r.Name]))
	}
}

func (b *Blueprint) productOf(r *model.Resource) *product {
	i := slices.IndexFunc(b.products, func(p *product) bool { return p.Def.Folder == r.Product.Def.Folder })
	if i < 0 {
		return &product{}
	}
	return b.products[i]
}

// Contract returns the description of a resource's API, or nil if there is none.
func (b *Blueprint) Contract(r *model.Resource) *contract.Contract { return b.productOf(r).contract }

// Judge says what a resource is checked against.
type Judge struct {
	// Written is true for a fake that was written from the API's documents, and false for the generic one.
	Written bool
	// Description names the API's description. If it is empty, Lack says why.
	Description, Lack string
	// Other names the provider that ours is compared with, if there is one.
	Other string
	// Endpoint is set if the real API judges, and no fake.
	Endpoint string
}

// Judge returns what a resource is checked against.
func (b *Blueprint) Judge(r *model.Resource) Judge {
	p := b.productOf(r)
	known := handWritten(p.host)
	judge := Judge{Written: known != nil && known.serves(r), Lack: p.noContract}
	switch {
	case p.contract == nil:
	case p.contract.Review(r).Judges():
		judge.Description, judge.Lack = p.contract.Name(), ""
	default:
		judge.Lack = "the description, " + p.contract.Name() + ", lacks the resource"
	}
	return judge
}

// Kind names the judge without its API, so that results can be counted by it.
func (j Judge) Kind() string {
	if j.Endpoint != "" {
		return "the real API at " + j.Endpoint
	}
	name := "the generic fake"
	if j.Written {
		name = "a hand-written fake"
	}
	if j.Other != "" {
		return j.Other + ", on " + name
	}
	if j.Description == "" {
		return name + " alone"
	}
	return name + " and the API's description"
}

// ShowsLittle reports whether nothing but the definition itself has judged the definition.
func (j Judge) ShowsLittle() bool {
	return !j.Written && j.Description == "" && j.Other == "" && j.Endpoint == ""
}

func (j Judge) String() string {
	switch {
	case j.ShowsLittle():
		return j.Kind() + ", which is made from the definition, so a pass shows little (" + j.Lack + ")"
	case j.Description == "" || j.Other != "":
		return j.Kind()
	}
	return j.Kind() + " (" + j.Description + ")"
}
