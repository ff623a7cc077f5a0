package rest_test

import (
	"net/http"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestAnotherStatusMeansGone(t *testing.T) {
	t.Parallel()
	all, message := things{}, "the thing is not visible"
	w := newWorld(t, func(req *request) (int, any) {
		if req.path == "things" {
			req.body()["colour"], req.body()["labels"] = "00aabb", []any{object{"name": "x"}, object{"name": "y"}}
		}
		if status, answer := all.serve(req); status != http.StatusNotFound {
			return status, answer
		}
		return http.StatusForbidden, object{"message": message}
	})
	w.resource("hidden", `name = "a"; colour = "#00aabb"; labels = ["x", "y"]`).apply()
	w.WantEmpty()
	w.onServer(func() { clear(all); message = "the token has expired" })
	w.Fails("the token has expired", "plan")
	w.onServer(func() { message = "no such thing" })
	w.Want("acme_shop_hidden.it", "create")
	w.Run("destroy", "-auto-approve", "-refresh=false")
	rig.Equal(t, "objects in state", 0, len(w.State()))
}

func TestObjectThatIsStillShown(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if req.Method == http.MethodDelete {
			req.Method, req.json = http.MethodPut, object{"status": object{"phase": "archived"}}
		}
		return all.serve(req)
	})
	w.resource("archived", `name = "a"`).apply()
	w.destroy()
	w.Fails("things/a does not exist", "import", "acme_shop_archived.it", "a")
}

func TestNothingMeansGone(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if status, answer := all.serve(req); status != http.StatusNotFound {
			return status, answer
		}
		return http.StatusOK, map[string]text{"things/a": "", "things/b": "null", "things/c": "[]", "things/d": "{}"}[req.path]
	})
	w.Config("resource \"acme_shop_blank\" \"it\" {\nfor_each = toset([\"a\", \"b\", \"c\", \"d\"])\nname = each.key\n}")
	w.apply()
	w.onServer(func() { rig.Equal(t, "objects made", 4, len(all)); clear(all) })
	w.Apply("-refresh-only")
	rig.Equal(t, "objects in state", 0, len(w.State()))
}

func TestReadThatOnlySaysExists(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if status, answer := all.serve(req); status == http.StatusNotFound {
			return status, answer
		}
		return http.StatusNoContent, text("")
	})
	w.resource("membership", `name = "a"`).apply()
	w.WantEmpty()
	w.destroy()
	w.wantWrites(`POST things {"name":"a"}`, "DELETE things/a")
}

func TestReadAndDeleteWithABody(t *testing.T) {
	t.Parallel()
	const name = `a", "admin": "\`
	all := things{"theirs": {"name": "theirs", "serial": 1}}
	var deleted any
	w := newWorld(t, func(req *request) (int, any) {
		name := req.body()["name"].(string)
		switch {
		case req.path == "create":
			all[name] = object{"name": name, "serial": 7}
		case all[name] == nil:
			return http.StatusNotFound, notFound
		case req.path == "delete":
			deleted = req.json
			delete(all, name)
		}
		return http.StatusOK, all[name]
	})
	w.resource("remote", `name = "theirs"`).Fails("get/theirs already exists", "apply", "-auto-approve")
	w.resource("remote", `name = "a\", \"admin\": \"\\"`).apply()
	w.destroy()
	w.onServer(func() { rig.Equal(t, "the delete's body", object{"name": name, "serial": 7.0}, deleted) })
}
