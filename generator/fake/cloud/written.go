package cloud

import (
	"regexp"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/model"
)

// written is a fake that follows a real API's documents and traffic.
type written struct {
	host *regexp.Regexp
	// collections matches the base_url of the resources that it serves.
	collections *regexp.Regexp
	start       func(plain bool) fake.API
}

// Where an API is known to answer in two ways, these take the one that asks more of a definition.
var writtenFakes = []written{
	{regexp.MustCompile(`^container\.googleapis\.com$`), regexp.MustCompile(`/(clusters|nodePools)$`), func(plain bool) fake.API {
		return withClusters{&gke.API{ParallelPools: true, AddAnyReservation: !plain, ReverseLists: !plain}}
	}},
	{regexp.MustCompile(`^compute\.googleapis\.com$`), regexp.MustCompile(`/zones/[^/]+/(instances|reservations)$`), func(bool) fake.API {
		return &compute.API{ShowDefaultAffinity: true}
	}},
	{regexp.MustCompile(`^eks\..*\.amazonaws\.com$`), regexp.MustCompile(`(^clusters|/node-groups)$`), func(bool) fake.API { return withEKSClusters{eks.New()} }},
}

func (w *written) serves(r *model.Resource) bool {
	return !r.IAMOnly && w.collections.MatchString(r.BaseURL) && r.Table.Nested == nil
}

func handWritten(host string) *written {
	for _, w := range writtenFakes {
		if w.host.MatchString(host) {
			return &w
		}
	}
	return nil
}

// withClusters makes a cluster exist once a pool is created in it.
type withClusters struct{ *gke.API }

var newPool = regexp.MustCompile(`^[^/]+/(projects/[^/]+/locations/[^/]+/clusters/[a-z](?:[-a-z0-9]{0,38}[a-z0-9])?)/nodePools$`)

func (a withClusters) Serve(store fake.Store, req *fake.Request) *fake.Response {
	if match := newPool.FindStringSubmatch(req.Path); match != nil && req.Body != nil && store[gke.Name+"/"+match[1]] == nil {
		a.Seed(store, gke.Name+"/"+match[1])
	}
	return a.API.Serve(store, req)
}

// withEKSClusters does the same for a node group.
type withEKSClusters struct{ *eks.API }

var newGroup = regexp.MustCompile(`^clusters/([\w-]+)/node-groups$`)

func (a withEKSClusters) Serve(store fake.Store, req *fake.Request) *fake.Response {
	if match := newGroup.FindStringSubmatch(req.Path); match != nil && req.Body != nil && store[eks.ClusterKey(eks.Region, match[1])] == nil {
		eks.GivenCluster(store, eks.Region, match[1])
	}
	return a.API.Serve(store, req)
}
