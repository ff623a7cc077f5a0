package eks

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

func TestOnlyANewRoleIsWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := &lifecycle.Run{Attrs: mapping.Object{}, Request: &rest.Request{Body: mapping.Object{}}}
		if err := PrepareCluster(t.Context(), run); err != nil {
			t.Fatal(err)
		}
		retries := func(message string) bool {
			return run.Request.Retry[0](&rest.Error{Status: 400, Reasons: []string{"InvalidParameterException"}, Message: message})
		}
		got := []bool{retries("Error in role params"), retries("Unsupported Kubernetes version")}
		time.Sleep(rolePatience)
		got = append(got, retries("Error in role params"))
		if diff := cmp.Diff([]bool{true, false, false}, got); diff != "" {
			t.Error(diff)
		}
	})
}
