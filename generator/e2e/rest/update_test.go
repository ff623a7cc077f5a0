package rest_test

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMainUpdateThatDiffersFromTheCreate(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		name, isEdit := strings.CutSuffix(strings.TrimPrefix(req.path, "things/"), "/edit")
		if req.path == "things" {
			maps.Copy(req.body(), object{"wiki": true, "version": "v1"})
		}
		if !isEdit {
			return all.serve(req)
		}
		repo, edit := all[name], req.body()["repo"].(object)
		maps.Copy(repo, edit)
		if renamed, renames := edit["new_name"].(string); renames {
			delete(all, name)
			repo["name"], all[renamed] = renamed, repo
		}
		return http.StatusOK, text("OK")
	})
	const fixed = `template = "t"; password_wo = "p"; password_wo_version = "1"; `
	w.resource("repo", fixed+`name = "a"; size = "small"; wiki = false`).apply()
	w.wantWrites(
		`POST things {"name":"a","password":"p","size":"small","template":"t"}`,
		`POST things/a/edit {"repo":{"notify":false,"password":"p","size":"small","version":"v1","wiki":false}}`)
	w.resource("repo", fixed+`name = "b"; size = "small"`).apply()
	w.wantWrites(`POST things/a/edit {"repo":{"new_name":"b","notify":false,"password":"p","size":"small","version":"v1","wiki":true}}`)
	rig.Equal(t, "the id", "things/b", w.State()["acme_shop_repo.it"].Attributes["id"])

	// The replacement has no field that needs an update after its create.
	w.resource("repo", `name = "b"; template = "u"`).apply()
	w.wantWrites("DELETE things/b", `POST things {"name":"b","template":"u"}`)

	w.resource("repo", `name = "b"; template = "u"; branch = "main"`).apply()
	w.wantWrites(`POST things/b/edit {"repo":{"branch":"main","notify":false,"version":"v1"}}`)
	w.resource("repo", `name = "b"; template = "u"`).Want("acme_shop_repo.it", "replace")
}

func TestMainUpdateFromTheCurrentObject(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if req.Method != http.MethodPut {
			return all.serve(req)
		}
		clear(all)
		req.body()["template"] = "t"
		all[req.body()["name"].(string)] = req.body()
		return http.StatusOK, req.body()
	})
	w.resource("page", `name = "a"; template = "t"; size = "small"; notes = { x = "1", y = "2" }`).apply()
	w.onServer(func() { all["a"]["undeclared"], w.writes = "kept", nil })
	w.resource("page", `name = "b"; template = "t"; notes = { x = "1" }`).apply()
	w.wantWrites(`PUT things/a {"name":"b","notes":{"x":"1"},"undeclared":"kept"}`)
}

func TestRemovedValuesAreCleared(t *testing.T) {
	t.Parallel()
	for kind, start := range map[string]string{"patched": `PATCH things/a {`, "put": `PUT things/a {`} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			all := things{}
			w := newWorld(t, func(req *request) (int, any) {
				if _, sent := mapping.AsObject(req.json)["owner"]; sent && req.path != "things" {
					all["a"]["owner"] = nil // it is the one key for which this server takes null
				}
				if all["a"] != nil && mapping.IsEmpty(all["a"]["extra"]) {
					delete(all["a"], "extra")
				}
				return all.serve(req)
			})
			name := map[string]string{"put": `"name":"a",`}[kind]
			w.resource(kind, `name = "a"; text = "t"; flag = true; amount = 1; words = ["w"]; notes = { x = "1", y = "2" }; `+
				`extra = jsonencode({ a = 1 }); public = true; owner = "o"; box {; label = "l"; depth = 2; lid = "l"; colour = "c"; }`).apply()
			w.onServer(func() { w.writes = nil })
			w.resource(kind, `name = "a"; notes = { x = "1" }; box {; colour = "c"; }`).apply()
			w.wantWrites(start + `"amount":0,"box":{"colour":"c","depth":0,"label":"","lid":null},"extra":{},"flag":false,` +
				name + `"notes":{"x":"1"},"owner":null,"public":false,"text":"","words":[]}`)
			w.resource(kind, `name = "a"`).apply()
			w.wantWrites(start + `"box":{"colour":""},` + name + `"notes":{},"words":[]}`)
			w.WantEmpty()
		})
	}
}

func TestServerDefaultsThatAreNotZero(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if req.path == "things" {
			filled := object{"active": true, "limit": 10}
			maps.Copy(filled, req.body())
			req.json = filled
		}
		return all.serve(req)
	})
	const address, unset, zeros = "acme_shop_switch.it", `name = "a"`, `name = "a"; active = false; limit = 0`
	const sendZeros, sendDefaults = `PATCH things/a {"active":false,"limit":0}`, `PATCH things/a {"active":true,"limit":10}`
	reimport := func() {
		w.Forget()
		w.Run("import", address, "a")
		w.WantEmpty()
	}
	w.resource("switch", zeros).apply()
	w.wantWrites(`POST things {"active":false,"limit":0,"name":"a"}`)
	reimport()
	w.resource("switch", unset).apply()
	w.wantWrites(sendDefaults)
	reimport()

	// Drift is mended, both while the fields are unset and while they are zero.
	w.onServer(func() { maps.Copy(all["a"], object{"active": false, "limit": 0}) })
	w.apply()
	w.resource("switch", zeros).apply()
	w.onServer(func() { maps.Copy(all["a"], object{"active": true, "limit": 10}) })
	w.apply()
	w.wantWrites(sendDefaults, sendZeros, sendZeros)

	w.onServer(func() { clear(all) })
	w.resource("switch", unset).apply()
	w.wantWrites(`POST things {"name":"a"}`)
	w.resource("switch", `name = "a"; active = true; limit = 10`).WantEmpty()
}

func TestKeysThatTheServerAddsToJSON(t *testing.T) {
	t.Parallel()
	all := things{}
	w := newWorld(t, func(req *request) (int, any) {
		if req.path == "things" {
			mapping.Merge(req.body(), object{"arguments": object{"x-type": "classic", "x-node": "n1", "meta": object{"sysId": 7}}})
		}
		return all.serve(req)
	})
	queue := func(arguments string) *world { return w.resource("queue", `name = "a"; arguments = `+arguments) }
	queue(`jsonencode({ ttl = 1, max = 2 })`).apply()
	rig.Equal(t, "state", `{"max":2,"ttl":1}`, w.State()["acme_shop_queue.it"].Attributes["arguments"])
	queue(`jsonencode({ ttl = 1, max = 2, x-type = "classic" })`).WantEmpty()
	queue(`jsonencode({ ttl = 1, x-type = "quorum" })`).apply()
	queue(`jsonencode({ ttl = 1 })`).apply()
	queue("null").apply()
	w.WantEmpty()
	w.wantWrites(
		`POST things {"arguments":{"max":2,"ttl":1},"name":"a"}`,
		`PUT things/a {"arguments":{"meta":{"sysId":7},"ttl":1,"x-type":"quorum"},"name":"a"}`,
		`PUT things/a {"arguments":{"meta":{"sysId":7},"ttl":1},"name":"a"}`,
		`PUT things/a {"arguments":{"meta":{"sysId":7}},"name":"a"}`)
}
