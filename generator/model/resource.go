package model

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// builder resolves one resource.
type builder struct {
	def        *api.Resource
	product    *Product
	hooks      *hookIndex
	minVersion string

	resource *Resource
	byDef    map[*api.Field]*Field
	// separate has the dialect's per-field updates.
	separate []separateUpdate
	// locations has the placeholders that the provider's settings can fill.
	locations []string
	diags     api.Diagnostics
}

// has reports whether the product's version includes something with this min_version.
func (b *builder) has(minVersion string) bool {
	return api.Rank(minVersion) <= api.Rank(b.product.Version.Name)
}

func (b *builder) build() {
	def, r, p := b.def, b.resource, b.product.Def
	r.Name, r.IAMOnly = api.Pascal(def.Name), def.Exclude || def.ExcludeResource
	r.Type = cmp.Or(def.LegacyName, p.Provider+"_"+api.Snake(cmp.Or(p.LegacyName, p.Name))+"_"+api.Snake(def.Name))
	r.DataSource = !r.IAMOnly && (def.DataSource || def.DatasourceExperimental != nil && def.DatasourceExperimental.Generate)
	if r.DataSource && def.ExcludeRead {
		b.diags.Errorf(def.At("exclude_read"), "%s cannot be read, so it cannot have a data source", def.Name)
	}
	if api.Rank(b.minVersion) > 0 {
		r.MinVersion = b.minVersion
	}
	r.BaseURL, r.SelfLink = def.BaseURL, cmp.Or(def.SelfLink, def.BaseURL+"/{{name}}")

	r.Table = &lifecycle.Resource{
		Product:          b.product.Table,
		Create:           b.createEndpoint(),
		Read:             lifecycle.Endpoint{Method: cmp.Or(def.ReadVerb, http.MethodGet), Path: r.SelfLink + def.ReadQueryParams},
		Headers:          headers(def.Headers),
		Paging:           b.paging(),
		RequestWrapper:   def.RequestWrapper,
		ResponseWrapper:  def.ResponseWrapper,
		IdempotencyToken: def.IdempotencyToken,
		ListReads:        def.ListReads,
		ExcludeRead:      def.ExcludeRead,
		Mutex:            def.Mutex,
		SharedMutex:      def.SharedMutex,
		Mapping: &mapping.Resource{
			Type: r.Type, ID: cmp.Or(def.IDFormat, r.SelfLink),
			ShortPlaceholders: def.LegacyLongFormProject, SendZeros: def.SendZeros,
		},
	}
	if !def.ExcludeDelete {
		r.Table.Delete = lifecycle.Endpoint{Method: cmp.Or(def.DeleteVerb, http.MethodDelete), Path: cmp.Or(def.DeleteURL, r.SelfLink)}
	}
	if !def.ExcludeImport {
		r.Table.ImportFormats = ImportFormats(def.ImportFormat, def.BaseURL, def.Identity)
	}
	for _, rule := range slices.Concat(p.Retry, def.Retry) {
		r.Table.RetryRules = append(r.Table.RetryRules, rest.Rule{Status: rule.Status, Reason: rule.Reason, Message: rule.Message})
	}

	b.readByBody()
	b.topFields()
	if r.IAMOnly {
		r.Hooks = nil
		r.IAM = b.iam()
		return
	}
	b.calls()
	b.waits()
	b.nested()
	r.Table.AlwaysExists = b.alwaysExists()
	b.constraints()
	b.resourceHooks()
	r.IAM, r.Identity, r.Upgrades = b.iam(), b.identity(), b.upgrades()
	r.List = b.listing(r.Identity)
	b.importSlashes()
	b.markGuesses()
	b.checkReferences()
	b.checkPlaceholders()
	b.checkHeaders()
	for _, hook := range r.Hooks {
		b.checkArguments(hook)
	}
	b.checkSchema()
}

func (b *builder) createEndpoint() lifecycle.Endpoint {
	create := lifecycle.Endpoint{Method: cmp.Or(b.def.CreateVerb, http.MethodPost), Path: b.def.CreateURL}
	if create.Method == http.MethodPost {
		create.Path = cmp.Or(create.Path, b.resource.BaseURL)
	} else {
		create.Path = cmp.Or(create.Path, b.resource.SelfLink)
	}
	return create
}

func (b *builder) nested() {
	query := b.def.NestedQuery
	if query == nil {
		return
	}
	nested := &lifecycle.Nested{
		Path: strings.Join(query.Path, "."), BareIDs: query.IsListOfIDs,
		Patch: query.ModifyByPatch, Mask: query.ModifyByPatch && b.def.UpdateMask,
	}
	for _, name := range identityOf(b.def.Identity) {
		if Named(b.resource.Fields, name) == nil {
			b.diags.Errorf(b.def.At("identity"), "nested_query finds the item by %s, which is not a field%s", name, api.Suggest(name, names(b.resource.Fields)))
			continue
		}
		nested.Identity = append(nested.Identity, name)
	}
	table := b.resource.Table
	table.Nested = nested
	// Two writers that each send the whole list would undo each other's items.
	if nested.Patch && table.Mutex == "" {
		table.Mutex = "the list at " + table.Read.Path
	}
}

func names(fields []*Field) []string {
	out := make([]string, len(fields))
	for i, f := range fields {
		out[i] = f.Name
	}
	return out
}
