package gcp

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// ConcurrentEdit picks a conflict that another writer's change caused.
func ConcurrentEdit(err *rest.Error) bool {
	message := strings.ToLower(err.Message)
	return err.Status == http.StatusConflict &&
		(strings.Contains(message, "too many concurrent edits") || strings.Contains(message, "could not fulfill the request"))
}

var projectInPath = regexp.MustCompile(`/projects/([^/?]+)`)

// ChargeProjectInPath makes the project in a request's address the one that is charged for it.
func ChargeProjectInPath(req *rest.Request) {
	if match := projectInPath.FindStringSubmatch(req.URL); match != nil {
		req.Settings["project"] = match[1]
	}
}
