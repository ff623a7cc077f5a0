// Package api says what a definition may hold, and loads definitions with their positions.
//
// The struct tags of the syntax types are the one table of keys: they drive strict decoding,
// suggestions, the JSON Schema and the key reference.
package api

import "slices"

// VersionOrder lists the API versions from most to least stable.
var VersionOrder = []string{"ga", "beta", "nightly", "alpha", "private", "internal"}

// Rank gives a version's place in VersionOrder. No version at all comes before every one.
func Rank(version string) int { return slices.Index(VersionOrder, version) }

// Product is a product.yaml with the resources of its folder.
type Product struct {
	Source
	Folder    string
	Resources []*Resource
	groups    map[string]*group

	Name            string            `key:"name,required" doc:"The product's name in PascalCase. Its snake case starts each resource's name."`
	DisplayName     string            `key:"display_name" doc:"The name that the docs use."`
	LegacyName      string            `key:"legacy_name" doc:"Stands in for name in resource names."`
	Provider        string            `key:"provider,own" doc:"The provider that the product belongs to, and the first word of its resource names. Default: google."`
	Versions        []*Version        `key:"versions,required" doc:"The API's versions and their addresses."`
	Scopes          []string          `key:"scopes" doc:"OAuth scopes that the API accepts. The provider's scopes setting decides which are requested."`
	Async           *Async            `key:"async" doc:"How to wait, for resources that do not say."`
	Retry           []*Retry          `key:"retry,own" doc:"Errors to retry for every resource of the product."`
	Headers         map[string]string `key:"headers,own" doc:"Headers for every request of the product, each with a template of its value."`
	Paging          *Paging           `key:"paging,own" doc:"How to ask for the next page of a list, for resources that do not say."`
	OperationRetry  string            `key:"operation_retry" hook:"retry" doc:"A hook that picks the operation errors to retry."`
	CAIAssetService string            `key:"cai_asset_service" doc:"The service in asset names and types, where it is not the API's host."`

	ClientName Ignored `key:"client_name" doc:"Names a Go client in Magic Modules."`
}

// Version is one version of a product's API.
type Version struct {
	Source
	Name       string `key:"name,required" enum:"ga,beta,nightly,alpha,private,internal" doc:"Which version this is."`
	BaseURL    string `key:"base_url,required" doc:"The address that resource paths are appended to."`
	Discovery  string `key:"discovery,own" doc:"The API's description, for verify and coverage: a file under the root, or go:MODULE@VERSION/PATH."`
	CAIBaseURL string `key:"cai_base_url" doc:"The address that asset names and versions derive from, where it is not base_url."`

	RepURL Ignored `key:"rep_url" doc:"A regional endpoint. Set the product's custom endpoint to use one."`
}

// Async says how to wait for a write to finish.
type Async struct {
	Source
	Type              string       `key:"type" enum:"OpAsync,PollAsync" doc:"OpAsync (the default) polls an operation. PollAsync polls the resource."`
	Actions           []string     `key:"actions" enum:"create,update,delete," doc:"The calls that wait. Default: all three."`
	Operation         *Operation   `key:"operation" doc:"Where the operation is and how to read it."`
	Result            *AsyncResult `key:"result" doc:"What a finished operation holds."`
	CheckExistence    string       `key:"check_response_func_existence" hook:"poll" doc:"A hook that ends the poll after a create or update."`
	CheckAbsence      string       `key:"check_response_func_absence" hook:"poll" doc:"A hook that ends the poll after a delete."`
	TargetOccurrences int          `key:"target_occurrences" doc:"How many polls in a row must pass. Default: 1."`
	SuppressError     bool         `key:"suppress_error" doc:"A failed poll is a warning."`

	IncludeProject Ignored `key:"include_project" doc:"Shapes a Go signature in Magic Modules."`
}

// Operation describes the object that an API returns for work in progress.
type Operation struct {
	Source
	BaseURL  string    `key:"base_url" doc:"The path to poll. {{op_id}} is the operation's id."`
	Style    string    `key:"style,own" enum:"standard,gke,compute" doc:"A known kind of operation. It supplies defaults for the other keys."`
	ID       string    `key:"id,own" doc:"Path of the operation's id in the response to a write. Default: name."`
	Status   string    `key:"status,own" doc:"Path of the operation's status. Default: done."`
	Done     []string  `key:"done,own" doc:"Statuses of a finished operation. Default: true."`
	Failed   []string  `key:"failed,own" doc:"Statuses of a failed operation."`
	Errors   []string  `key:"errors,own" doc:"Paths that hold something only when the operation has failed. Default: error."`
	SaveAs   string    `key:"save_as,own" doc:"An output field that holds the id of an interrupted create's operation."`
	Poller   string    `key:"poller,own" hook:"poller" doc:"A hook that gives the address to poll."`
	Timeouts *Timeouts `key:"timeouts" doc:"Used when the resource's own timeouts are absent or all 20."`
}

// AsyncResult says what a finished operation holds.
type AsyncResult struct {
	Source
	ResourceInsideResponse Ignored `key:"resource_inside_response" doc:"An operation's response, if it has one, always supplies the computed parts of the id."`
}

// Timeouts are default time limits, in minutes.
type Timeouts struct {
	Source
	Insert int `key:"insert_minutes" doc:"Time allowed for a create. Default: 20."`
	Update int `key:"update_minutes" doc:"Time allowed for an update. Default: 20."`
	Delete int `key:"delete_minutes" doc:"Time allowed for a delete. Default: 20."`
}

// Paging says how to ask for the next page of a list. A Link header and nextPageToken need none.
type Paging struct {
	Source
	Parameter string `key:"parameter" doc:"The query parameter that carries the token, or with no next the page's number from 1. For a POST it is a key of the body, unless written ?name."`
	ByItems   bool   `key:"by_items" doc:"The parameter counts the items read so far, and not the pages."`
	Next      string `key:"next" doc:"The path in a response of the next page's token, or with no parameter of its URL or path."`
}

// Retry matches errors that are worth retrying. Every part given must match.
type Retry struct {
	Source
	Status  int    `key:"status,required" doc:"The HTTP status."`
	Reason  string `key:"reason" doc:"The API's name for the error."`
	Message string `key:"message" doc:"A regular expression found in the message."`
}
