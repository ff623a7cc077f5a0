package rest_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestBareArrayIsSentBackWhole(t *testing.T) {
	t.Parallel()
	var tags any = []any{object{"name": "theirs"}}
	w := newWorld(t, func(req *request) (int, any) {
		if req.Method == http.MethodPut {
			tags = req.json
		}
		return http.StatusOK, tags
	})
	w.resource("tag", `name = "ours"; size = "small"`).apply()
	w.resource("tag", `name = "ours"`).apply()
	w.destroy()
	w.wantWrites(
		`PUT tags [{"name":"theirs"},{"name":"ours","size":"small"}]`,
		`PUT tags [{"name":"theirs"},{"name":"ours"}]`,
		`PUT tags [{"name":"theirs"}]`)
}

// Each order's size says how the server answers its create.
func TestNumberThatTheServerChooses(t *testing.T) {
	t.Parallel()
	locations := map[string]string{"absolute": "https://inner.example.com/api/orders/%d", "relative": "%d", "rooted": "/orders/%d/"}
	orders, want := map[string]object{}, map[string]any{}
	w := newWorld(t, func(req *request) (int, any) {
		if req.Method == http.MethodGet {
			return http.StatusOK, object{"order": orders[req.path]}
		}
		n, size := len(orders)+1, req.body()["size"].(string)
		order := object{"number": n, "size": size}
		orders[fmt.Sprint("orders/", n)], want[size] = order, fmt.Sprint("orders/", n)
		switch size {
		case "unwrapped":
			return http.StatusCreated, order
		case "array":
			return http.StatusCreated, []any{order}
		case "envelope":
			return http.StatusCreated, object{"created": order, "by": object{"number": 99}}
		case "taken":
			return http.StatusOK, object{"order": order}
		case "elsewhere":
			req.reply.Set("Location", "/jobs/1")
		default:
			req.reply.Set("Location", fmt.Sprintf(locations[size], n))
		}
		return http.StatusCreated, text("Order taken.")
	})
	const config = "resource \"acme_shop_order\" \"it\" {\nfor_each = toset([%s])\nsize = each.key\n}"
	const good = `"absolute", "relative", "rooted", "unwrapped", "array", "envelope"`
	w.Config(fmt.Sprintf(config, good))
	w.apply()
	var made map[string]any
	w.onServer(func() { made = maps.Clone(want) })
	w.Config(fmt.Sprintf(config, good+`, "taken"`)).Fails("exists already; import it as orders/7", "apply", "-auto-approve")
	w.Config(fmt.Sprintf(config, good+`, "elsewhere"`)).Fails("did not say what the object is called", "apply", "-auto-approve")
	got := map[string]any{}
	for _, order := range w.State() {
		got[order.Attributes["size"].(string)] = order.Attributes["id"]
	}
	rig.Equal(t, "the ids", made, got)
}

func TestLocationNamesAnItemOfAList(t *testing.T) {
	t.Parallel()
	bindings := []any{object{"key": "theirs", "size": "small"}}
	w := newWorld(t, func(req *request) (int, any) {
		switch req.Method {
		case http.MethodPost:
			bindings = append(bindings, object{"key": "a/b", "size": "small"})
			req.reply.Set("Location", "bindings/a%2Fb")
			return http.StatusCreated, text("")
		case http.MethodDelete:
			bindings = bindings[:1]
			return http.StatusOK, 1
		}
		return http.StatusOK, bindings
	})
	w.resource("binding", `size = "small"`).apply()
	w.destroy()
	w.wantWrites(`POST bindings [{"size":"small"}]`, "DELETE bindings/a%2Fb")
}

func TestHooksReachHeadersAndTheMask(t *testing.T) {
	t.Parallel()
	all, ifMatch := things{}, ""
	w := newWorld(t, func(req *request) (int, any) {
		req.reply.Set("ETag", "v1")
		ifMatch += req.Header.Get("If-Match")
		return all.serve(req)
	})
	w.resource("hooked", `name = "a"`).apply()
	rig.Equal(t, "the reply", "200 v1 {\"name\":\"a\"}\n", w.State()["acme_shop_hooked.it"].Attributes["seen"])
	w.resource("hooked", `name = "a"; size = "large"`).apply()
	w.wantWrites(`POST things {"name":"a"}`, `PATCH things/a?updateMask=size%2Ctouched {"size":"large"}`)
	w.onServer(func() { rig.Equal(t, "If-Match", "[size]", ifMatch) })
}
