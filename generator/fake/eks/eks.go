// Package eks is a stand-in for Amazon EKS: clusters, managed node groups, their updates and tags.
//
// Work takes one poll: an object or update is first seen in progress, and is finished the next time.
// A launch template lt-x is named x. Its default version is 1 and its latest is 3, and it has an image
// of its own if its name starts with "custom".
package eks

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// Name is what the API is mounted under, and the start of its keys in the store.
const Name = "eks"

const (
	account   = "111122223333"
	createdAt = 1.7e9
)

// API serves EKS. Change its settings inside the server's Edit.
type API struct {
	// TypeInHeader names an error's type in X-Amzn-Errortype, and not in the body.
	TypeInHeader bool
	// FailNext, if set, is the message with which the next create, update or delete fails late.
	FailNext string
	// RoleLag is how many more creates of a cluster are refused because its IAM role is too new.
	RoleLag int

	serial int
	// pending has the work that the next poll of a key finishes.
	pending map[string]func()
	// answered has the response to each idempotency token.
	answered map[string]fake.Object
}

// New returns an API with nothing in progress.
func New() *API { return &API{pending: map[string]func(){}, answered: map[string]fake.Object{}} }

// ClusterKey is a cluster's key in the store.
func ClusterKey(region, cluster string) string { return Name + "/" + region + "/clusters/" + cluster }

// GroupKey is a node group's key in the store.
func GroupKey(region, cluster, group string) string {
	return ClusterKey(region, cluster) + "/node-groups/" + group
}

// call is one request, in the region that it is signed for.
type call struct {
	*API
	*fake.Request
	store  fake.Store
	region string
}

// failure is an error in AWS's terms.
type failure struct {
	status        int
	kind, message string
}

func invalid(format string, args ...any) *failure {
	return &failure{http.StatusBadRequest, "InvalidParameterException", fmt.Sprintf(format, args...)}
}

func inUse(message string) *failure {
	return &failure{http.StatusConflict, "ResourceInUseException", message}
}

func notFound(what string) *failure {
	return &failure{http.StatusNotFound, "ResourceNotFoundException", "No " + what + " found."}
}

// Error answers in AWS's error format, with the type in the body.
func Error(status int, kind, message string) *fake.Response {
	return &fake.Response{Status: status, Body: fake.Object{"__type": kind, "message": message}}
}

var signature = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=[^/]+/(\d{8})/([a-z0-9-]+)/eks/aws4_request, ` +
	`SignedHeaders=\S*host;\S*x-amz-date\S*, Signature=[0-9a-f]{64}$`)

// Serve answers a request that is signed for EKS. It knows no secret keys, so it checks the
// signature's form and scope only.
func (a *API) Serve(store fake.Store, req *fake.Request) *fake.Response {
	var body fake.Object
	problem := &failure{http.StatusForbidden, "IncompleteSignatureException", "The request is not signed for eks with Signature Version 4."}
	if scope := signature.FindStringSubmatch(req.Header.Get("Authorization")); scope != nil && strings.HasPrefix(req.Header.Get("X-Amz-Date"), scope[1]) {
		body, problem = call{a, req, store, scope[2]}.once()
	}
	switch {
	case problem == nil:
		return fake.OK(body)
	case a.TypeInHeader:
		return &fake.Response{Status: problem.status, Header: http.Header{"X-Amzn-Errortype": {problem.kind}}, Body: fake.Object{"message": problem.message}}
	}
	return Error(problem.status, problem.kind, problem.message)
}

// once gives a repeated token the answer that it got before.
func (c call) once() (fake.Object, *failure) {
	token, _ := c.Body["clientRequestToken"].(string)
	if body, seen := c.answered[token]; seen {
		return body, nil
	}
	delete(c.Body, "clientRequestToken")
	body, problem := c.route()
	if token != "" && problem == nil {
		c.answered[token] = fake.Clone(body)
	}
	return body, problem
}

func (c call) route() (fake.Object, *failure) {
	// Even segments say what is wanted, and odd ones name it.
	steps, names := strings.Split(c.Path, "/"), []string{}
	for i := 1; i < len(steps); i += 2 {
		name, _ := url.PathUnescape(steps[i]) // the server has parsed the path
		names, steps[i] = append(names, name), "*"
	}
	cluster := func() string { return ClusterKey(c.region, names[0]) }
	group := func() string { return GroupKey(c.region, names[0], names[1]) }
	switch c.Method + " " + strings.Join(steps, "/") {
	case "POST clusters":
		return c.createCluster()
	case "GET clusters/*":
		return c.describe(cluster(), "cluster")
	case "DELETE clusters/*":
		return c.deleteCluster(cluster())
	case "POST clusters/*/updates":
		return c.update(cluster(), clusterVersion)
	case "POST clusters/*/update-config":
		return c.update(cluster(), clusterConfig)
	case "POST clusters/*/encryption-config/*":
		return c.update(cluster(), associateEncryption)
	case "GET clusters/*/updates/*":
		owner := cluster()
		if name := c.Query.Get("nodegroupName"); name != "" {
			owner = GroupKey(c.region, names[0], name)
		}
		return c.describe(owner+"/updates/"+names[1], "update")
	case "POST clusters/*/node-groups":
		return c.createGroup(names[0])
	case "GET clusters/*/node-groups/*":
		return c.describe(group(), "nodegroup")
	case "DELETE clusters/*/node-groups/*":
		return c.remove(group(), "nodegroup", "DELETE_FAILED")
	case "POST clusters/*/node-groups/*/update-config":
		return c.update(group(), groupConfig)
	case "POST clusters/*/node-groups/*/update-version":
		return c.update(group(), func(group, body fake.Object) *failure { return groupVersion(c.store[cluster()], group, body) })
	case "POST tags/*", "DELETE tags/*":
		return fake.Object{}, c.tag(names[0])
	}
	return nil, &failure{http.StatusNotImplemented, "UnknownOperationException", "Nothing is served at " + c.Method + " " + c.Path + "."}
}

func (c call) tag(arn string) *failure {
	for key, item := range c.store {
		if !strings.HasPrefix(key, Name+"/"+c.region+"/") || item["arn"] != arn && item["nodegroupArn"] != arn {
			continue
		}
		added, removed := fake.Child(c.Body, "tags"), c.Query["tagKeys"]
		changed := slices.AppendSeq(slices.Clone(removed), maps.Keys(added))
		if len(changed) == 0 || slices.ContainsFunc(changed, func(key string) bool { return strings.HasPrefix(key, "aws:") }) {
			return invalid("Name one tag or more, and none that starts with aws:.")
		}
		tags := fake.Ensure(item, "tags")
		maps.Copy(tags, added)
		maps.DeleteFunc(tags, func(key string, _ any) bool { return slices.Contains(removed, key) })
		return nil
	}
	return notFound("resource")
}
