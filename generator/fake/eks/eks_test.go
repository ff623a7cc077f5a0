package eks

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake"
)

func TestRefusals(t *testing.T) {
	signed := "AWS4-HMAC-SHA256 Credential=key/20260101/us-west-2/eks/aws4_request, SignedHeaders=host;x-amz-date, Signature=" + strings.Repeat("0", 64)
	group := func(key string, value any) fake.Object {
		return fake.Clone(fake.Object{"nodegroupName": "g", "nodeRole": "role", "subnets": []any{"a"}, key: value})
	}
	for _, c := range []struct {
		what, authorization string
		body                fake.Object
		want                int
	}{
		{"a good request", signed, group("diskSize", 20), http.StatusOK},
		{"no signature", "", group("diskSize", 20), http.StatusForbidden},
		{"another service", strings.Replace(signed, "/eks/", "/ec2/", 1), group("diskSize", 20), http.StatusForbidden},
		{"another region", strings.Replace(signed, "us-west-2", "eu-west-1", 1), group("diskSize", 20), http.StatusNotFound},
		{"an unknown member", signed, group("disk", 20), http.StatusBadRequest},
		{"Kubernetes's spelling", signed, group("taints", []any{fake.Object{"key": "k", "effect": "NoSchedule"}}), http.StatusBadRequest},
		{"too few nodes", signed, group("scalingConfig", fake.Object{"minSize": 2, "desiredSize": 1, "maxSize": 3}), http.StatusBadRequest},
		{"a template named twice", signed, group("launchTemplate", fake.Object{"id": "lt-a", "name": "a"}), http.StatusBadRequest},
	} {
		store := fake.Store{}
		GivenCluster(store, Region, "c1")
		header := http.Header{"Authorization": {c.authorization}, "X-Amz-Date": {"20260101T000000Z"}}
		if got := New().Serve(store, &fake.Request{Method: http.MethodPost, Path: "clusters/c1/node-groups", Header: header, Body: c.body}); got.Status != c.want {
			t.Errorf("%s: got %d %v, want %d", c.what, got.Status, got.Body, c.want)
		}
	}
}
