// Package gke is a fake of the Kubernetes Engine API, v1 and v1beta1: clusters, node pools and their
// operations. It follows the discovery documents and recorded traffic, and knows no definition.
//
// A cluster and each of its pools are separate objects in the store. A pool's instance group
// managers are stored under compute/, for the Compute fake to serve.
package gke

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// Name is what the API is mounted under.
const Name = "container"

// C1 is the key of the cluster that Mount seeds.
const C1 = Name + "/projects/demo/locations/us-central1-a/clusters/c1"

// API is the fake. The zero value behaves as the recordings do, and finishes operations at once.
// While a server runs, change its fields and call its methods inside Server.Edit.
type API struct {
	// Polls is how often a new operation is reported as running. A write that it blocks counts too.
	Polls int
	// Hold keeps new operations running until Release.
	Hold bool
	// ParallelPools lets operations on different pools of a cluster overlap. Otherwise any running
	// operation blocks every write to its cluster.
	ParallelPools bool
	// Stockout fails each create at its end, and leaves the pools RUNNING_WITH_ERROR.
	Stockout bool
	// FailNext is a message that the next update or delete ends with, having changed nothing.
	FailNext string
	// RequireDiskKey refuses any pool without a boot disk key, as an organisation's policy can.
	RequireDiskKey bool

	// RejectDuplicateTaints refuses a request that has a taint which the server adds itself.
	RejectDuplicateTaints bool
	// OmitGPUTaint adds no taint to GPU pools, as in a cluster that has no other kind.
	OmitGPUTaint bool
	// DropOwnTaints lets an update of the taints remove the server's own.
	DropOwnTaints bool
	// OmitGPUDriver fills in no driver setting, as before version 1.30.
	OmitGPUDriver bool
	// AddAnyReservation reports ANY_RESERVATION for a pool that was given no affinity.
	AddAnyReservation bool
	// OmitAnyReservation reports no affinity for a pool that was given ANY_RESERVATION.
	OmitAnyReservation bool
	// OmitEmptyObjects leaves objects with no members out of responses.
	OmitEmptyObjects bool
	// ReverseLists answers with the lists whose order means nothing in reverse.
	ReverseLists bool

	operations []*operation
	// created has the keys of pools in the order of their creation.
	created []string
}

// Mount serves a new API that has the cluster C1.
func Mount(server *fake.Server) *API {
	api := &API{}
	server.Mount(Name, api)
	server.Edit(func(store fake.Store) { api.Seed(store, C1) })
	return api
}

// Seed stores a running cluster with a default pool of one node. It has Workload Identity and is in no
// release channel, so that it takes any pool.
func (a *API) Seed(store fake.Store, key string) {
	at, ok := parse(strings.TrimPrefix(key, Name+"/"))
	if !ok || at.cluster == "" {
		panic("gke: not the key of a cluster: " + key)
	}
	c := &call{API: a, store: store, address: at}
	cluster := fake.Object{"name": at.cluster, "initialNodeCount": 1, "releaseChannel": fake.Object{"channel": "UNSPECIFIED"}}
	fake.Set(cluster, workloadPool, at.project+".svc.id.goog")
	if refusal := c.storeCluster(cluster); refusal != nil {
		panic(fmt.Sprint("gke: ", refusal.Body))
	}
	c.settle("RUNNING", "")
}

// address is what a path names.
type address struct {
	project, location, cluster, pool, operation string
	// route is the path after the location, with * for each name: clusters/*/nodePools/*:setSize.
	route string
}

var pathPattern = regexp.MustCompile(`^projects/([^/]+)/(?:locations|zones)/([^/]+)/([^:]+)(:\w+)?$`)

func parse(path string) (at address, ok bool) {
	match := pathPattern.FindStringSubmatch(path)
	if match == nil {
		return at, false
	}
	at.project, at.location = match[1], match[2]
	names := map[string]*string{"clusters": &at.cluster, "nodePools": &at.pool, "operations": &at.operation}
	parts := strings.Split(match[3], "/")
	for i := 1; i < len(parts); i += 2 {
		name := names[parts[i-1]]
		if name == nil || parts[i] == "" {
			return at, false
		}
		*name, parts[i] = parts[i], "*"
	}
	at.route = strings.Join(parts, "/") + match[4]
	return at, true
}

func (at address) locationKey() string {
	return Name + "/projects/" + at.project + "/locations/" + at.location
}
func (at address) clusterKey() string { return at.locationKey() + "/clusters/" + at.cluster }
func (at address) poolKey() string    { return at.clusterKey() + "/nodePools/" + at.pool }

func (at address) zonal() bool { return strings.Count(at.location, "-") > 1 }

func (at address) region() string {
	if at.zonal() {
		return at.location[:strings.LastIndex(at.location, "-")]
	}
	return at.location
}

// path spells the cluster or pool as GKE's links do: with zones/ for a zone.
func (at address) path() string {
	path := "projects/" + at.project + "/locations/" + at.location
	if at.zonal() {
		path = "projects/" + at.project + "/zones/" + at.location
	}
	if at.cluster != "" {
		path += "/clusters/" + at.cluster
	}
	if at.pool != "" {
		path += "/nodePools/" + at.pool
	}
	return path
}

// call is one request.
type call struct {
	*API
	address
	store   fake.Store
	version string
	body    fake.Object
}

// on returns the same call about another pool, or with no name about the cluster.
func (c *call) on(pool string) *call {
	other := *c
	other.pool = pool
	return &other
}

func (c *call) link(path string) string {
	return "https://container.googleapis.com/" + c.version + "/" + path
}

var routes = map[string]func(*call) *fake.Response{
	"GET serverConfig": (*call).serverConfig,
	"GET operations":   (*call).listOperations,
	"GET operations/*": (*call).getOperation,

	"GET clusters":                         (*call).listClusters,
	"POST clusters":                        (*call).createCluster,
	"GET clusters/*":                       func(c *call) *fake.Response { return fake.OK(c.showCluster()) },
	"PUT clusters/*":                       func(c *call) *fake.Response { return c.updateCluster(fake.Child(c.body, "update")) },
	"DELETE clusters/*":                    (*call).deleteCluster,
	"POST clusters/*:setResourceLabels":    (*call).setResourceLabels,
	"POST clusters/*:setMaintenancePolicy": (*call).setMaintenancePolicy,
	"POST clusters/*:setNetworkPolicy":     (*call).setNetworkPolicy,
	"POST clusters/*:setLegacyAbac":        (*call).setLegacyAbac,
	"POST clusters/*:setAddons":            asUpdate("addonsConfig", "desiredAddonsConfig"),
	"POST clusters/*:setLocations":         asUpdate("locations", "desiredLocations"),
	"POST clusters/*:setLogging":           asUpdate("loggingService", "desiredLoggingService"),
	"POST clusters/*:setMonitoring":        asUpdate("monitoringService", "desiredMonitoringService"),
	"POST clusters/*:updateMaster":         asUpdate("masterVersion", "desiredMasterVersion"),

	"GET clusters/*/nodePools":                   func(c *call) *fake.Response { return listing("nodePools", c.showPools()) },
	"POST clusters/*/nodePools":                  (*call).createPool,
	"GET clusters/*/nodePools/*":                 func(c *call) *fake.Response { return fake.OK(c.showPool()) },
	"PUT clusters/*/nodePools/*":                 func(c *call) *fake.Response { return c.updatePool(c.body) },
	"DELETE clusters/*/nodePools/*":              (*call).deletePool,
	"POST clusters/*/nodePools/*:setSize":        (*call).setSize,
	"POST clusters/*/nodePools/*:setAutoscaling": func(c *call) *fake.Response { return c.setInPool("autoscaling", c.body["autoscaling"]) },
	"POST clusters/*/nodePools/*:setManagement":  func(c *call) *fake.Response { return c.setInPool("management", c.body["management"]) },
}

// Serve answers a request.
func (a *API) Serve(store fake.Store, req *fake.Request) *fake.Response {
	version, path, _ := strings.Cut(req.Path, "/")
	at, ok := parse(path)
	handle := routes[req.Method+" "+at.route]
	if !ok || handle == nil || version != "v1" && version != "v1beta1" {
		return refuse(http.StatusNotImplemented, "notImplemented", "UNIMPLEMENTED", "GKE has no call %s %s", req.Method, req.Path)
	}
	c := &call{API: a, address: at, store: store, version: version, body: req.Body}
	removeNulls(c.body)
	switch {
	case at.cluster != "" && store[at.clusterKey()] == nil:
		return notFound("%s.", c.on("").path())
	case at.pool != "" && store[at.poolKey()] == nil:
		return notFound("node pool %q not found.", at.pool)
	case req.Method != http.MethodGet:
		if refusal := c.refuseIfBusy(); refusal != nil {
			return refusal
		}
	}
	return handle(c)
}

func listing(name string, items []any) *fake.Response {
	if len(items) == 0 {
		return fake.OK(fake.Object{})
	}
	return fake.OK(fake.Object{name: items})
}

// refuse is Google's error with the status name that GKE adds.
func refuse(code int, reason, status, format string, args ...any) *fake.Response {
	resp := fake.Error(code, reason, fmt.Sprintf(format, args...))
	fake.Child(resp.Body, "error")["status"] = status
	return resp
}

func notFound(format string, args ...any) *fake.Response {
	return refuse(http.StatusNotFound, "notFound", "NOT_FOUND", "Not found: "+format, args...)
}

func invalid(format string, args ...any) *fake.Response {
	return refuse(http.StatusBadRequest, "badRequest", "INVALID_ARGUMENT", format, args...)
}

func precondition(format string, args ...any) *fake.Response {
	return refuse(http.StatusBadRequest, "failedPrecondition", "FAILED_PRECONDITION", format, args...)
}

func aborted(what string) *fake.Response {
	return refuse(http.StatusConflict, "aborted", "ABORTED", "The %s is out of date.", what)
}

var namePattern = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$`)

// checkNew refuses a name that is malformed, or whose key is taken.
func (c *call) checkNew(name, key string) *fake.Response {
	if !namePattern.MatchString(name) {
		return invalid("The name %q must match %s.", name, namePattern)
	}
	if c.store[key] != nil {
		return refuse(http.StatusConflict, "alreadyExists", "ALREADY_EXISTS", "Already exists: %s.", c.path())
	}
	return nil
}
