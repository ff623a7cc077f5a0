package mmv1

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// Style is a known kind of operation. It is polled at Path, or else where a hook of package gcp says.
type Style struct {
	Path   string
	Poller string
	// Args are the arguments of a function that makes the poller.
	Args   []any
	Status lifecycle.Status
}

var (
	doneFlag   = lifecycle.Status{Path: "done", Done: []string{"true"}, Errors: []string{"error"}}
	doneStatus = lifecycle.Status{Path: "status", Done: []string{"DONE"}, Errors: []string{"error"}}

	standard = Style{Path: "{{op_id}}", Status: doneFlag}
	located  = Style{Poller: "gcp.LocatedOperation", Status: doneFlag}
	compute  = Style{Poller: "gcp.ComputeOperation", Status: doneStatus}
)

// Styles has the values of an operation's style key. The empty one is the default.
var Styles = map[string]Style{
	"":         standard,
	"standard": standard,
	"compute":  compute,
	"gke": {
		Path:   "projects/{{project}}/locations/{{location}}/operations/{{op_id}}",
		Status: lifecycle.Status{Path: "status", Done: []string{"DONE"}, Errors: []string{"error", "statusMessage"}},
	},
}

// StyleOf returns the style of a product whose poller Magic Modules has in Go and not in YAML.
func StyleOf(p *api.Product) (style Style, found bool) {
	style, found = productStyles[p.Name]
	return style, found && IsGoogles(p)
}

var productStyles = map[string]Style{
	"AppEngine": standard, "Datastream": standard, "Gkeonprem": standard,

	"Chronicle": located, "Colab": located, "ContainerAttached": located,
	"DialogflowCX": located, "DiscoveryEngine": located, "VertexAI": located,

	"Compute":               compute,
	"ContactCenterInsights": {Poller: "gcp.PrefixedOperation", Args: []any{"us-central1"}, Status: doneFlag},
	"DeploymentManager":     {Path: "projects/{{project}}/global/operations/{{op_id}}", Status: doneStatus},
	"Dialogflow":            {Poller: "gcp.PrefixedOperation", Args: []any{""}, Status: doneFlag},
	"SQL":                   {Path: "projects/{{project}}/operations/{{op_id}}", Status: doneStatus},
	"Storage":               {Poller: "gcp.BucketOperation", Status: doneFlag},

	// This one is in YAML, but lacks the version, which the product's base_url does not have either.
	"Monitoring": {Path: "v1/{{op_id}}", Status: doneFlag},
}
