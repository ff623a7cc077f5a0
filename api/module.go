package api

// Module describes a Terraform module over resources of the downstream's provider.
type Module struct {
	Source
	Description       string            `key:"description,required" doc:"What the module makes, in Markdown."`
	ProviderNamespace string            `key:"provider_namespace" doc:"What comes before the provider's name in its source address. Default: the namespace of the downstream that builds the provider."`
	ProviderVersion   string            `key:"provider_version" doc:"The provider's version constraint. Default: any version."`
	Resources         []*ModuleResource `key:"resources,required" doc:"The module's resources. Every field that can be set becomes an input."`
	Example           map[string]*Value `key:"example" doc:"The inputs of each variant's example."`
	Features          []*Feature        `key:"features" doc:"Additions that variants choose from."`
	Variants          []*Variant        `key:"variants" doc:"The modules to generate: the first at the top, and the others under modules/. Default: one, named basic."`
}

// ModuleResource is one resource block of a module, or what a feature adds to it. Fields are named
// by their attributes' paths, as in node_config.disk_size_gb.
type ModuleResource struct {
	Source
	Name                string            `key:"name,required" doc:"The block's label."`
	Type                string            `key:"type" doc:"The resource's Terraform type."`
	Each                string            `key:"each" doc:"Makes one object for each entry of the input NAME, over NAME_defaults. This field takes the entry's key."`
	Common              []string          `key:"common" doc:"With each: top-level fields that are inputs of the module itself, and the same for every entry."`
	Exclude             []string          `key:"exclude" doc:"Fields that the module leaves unset."`
	Set                 map[string]*Value `key:"set" doc:"Fields that always have these values."`
	From                map[string]string `key:"from" doc:"Fields that take an attribute of an earlier resource, written RESOURCE.ATTRIBUTE. With RESOURCE_defaults.PATH, the field stays an input, and takes that shared value while it is unset."`
	Defaults            map[string]*Value `key:"defaults" doc:"The values of inputs that are left unset."`
	IgnoreChanges       []string          `key:"ignore_changes" doc:"Fields that are used at creation and then left to the server."`
	Outputs             map[string]string `key:"outputs" doc:"The names of outputs, each with its field."`
	CreateBeforeDestroy bool              `key:"create_before_destroy" doc:"A replacement is made before the old object goes. Each key gets a suffix from the fields that force replacement."`
}

// Feature is what some variants of a module have and others lack.
type Feature struct {
	Source
	Name        string            `key:"name,required" doc:"The name that variants refer to."`
	Description string            `key:"description" doc:"A paragraph for the README of each variant that has the feature."`
	Resources   []*ModuleResource `key:"resources" doc:"Additions to the resources of the same names, or new resources."`
	Example     map[string]*Value `key:"example" doc:"More inputs for the example."`
}

// Variant is one generated module.
type Variant struct {
	Source
	Name     string   `key:"name,required" doc:"The folder of the variant and of its example."`
	Version  string   `key:"version" enum:"ga,beta,nightly,alpha,private,internal" doc:"The API version. Default: the downstream's."`
	Features []string `key:"features" doc:"The features that it has, in the order they apply."`
}
