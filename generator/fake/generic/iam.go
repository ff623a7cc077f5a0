package generic

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// policy fetches or sets the IAM policy of any object, whether or not it exists.
func (x *exchange) policy() *fake.Response {
	for _, r := range x.Policies {
		def := r.Def.IAMPolicy
		if def == nil {
			continue
		}
		separator := cmp.Or(def.MethodNameSeparator, "/")
		fetched, fetches := strings.CutSuffix(x.Path, separator+cmp.Or(def.FetchMethod, "getIamPolicy"))
		if fetches && x.Method == cmp.Or(def.FetchVerb, http.MethodGet) {
			return fake.OK(x.store[x.policyKey(fetched)])
		}
		written, writes := strings.CutSuffix(x.Path, separator+cmp.Or(def.SetMethod, "setIamPolicy"))
		if writes && x.Method == cmp.Or(def.SetVerb, http.MethodPost) {
			return x.setPolicy(x.policyKey(written))
		}
	}
	return nil
}

// policyKey returns where an object's policy is kept, and starts an empty one.
func (x *exchange) policyKey(path string) string {
	key := x.Request.API + "/" + strings.TrimPrefix(unescape(path), x.prefix) + "#policy"
	if x.store[key] == nil {
		x.store[key] = fake.Object{"etag": x.fingerprint()}
	}
	return key
}

func (x *exchange) setPolicy(key string) *fake.Response {
	policy := unwrap("", x.Body)
	if x.Body["policy"] != nil {
		policy = unwrap("policy", x.Body)
	}
	if etag := fake.AsText(policy["etag"]); etag != "" && etag != x.store[key]["etag"] {
		return x.Error(http.StatusConflict, "aborted", "the policy has changed since it was read")
	}
	policy["etag"] = x.fingerprint()
	x.store[key] = policy
	return fake.OK(policy)
}
