package rest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

const pageSize = 2

// shelf is a list that starts with five items of others'.
type shelf struct {
	items []object
	// page answers a request for the list.
	page  func(s *shelf, req *request) (int, any)
	reads int
}

func newShelf(page func(*shelf, *request) (int, any)) *shelf {
	s := &shelf{page: page}
	for i := range 5 {
		s.items = append(s.items, object{"name": fmt.Sprint("theirs", i)})
	}
	return s
}

func (s *shelf) index(name string) int {
	return slices.IndexFunc(s.items, func(item object) bool { return item["name"] == name })
}

// from returns the page that starts at an offset. Each item has a counter that never stands still.
func (s *shelf) from(offset int) []object {
	page := []object{}
	for _, item := range s.items[min(offset, len(s.items)):min(offset+pageSize, len(s.items))] {
		page = append(page, object{"name": item["name"], "size": item["size"], "views": s.reads})
	}
	return page
}

func (s *shelf) serve(req *request) (int, any) {
	i := s.index(strings.TrimPrefix(req.path, "items/"))
	switch {
	case req.path == "items" && req.Method == http.MethodPost:
		s.items = append(s.items, req.body())
		return http.StatusCreated, text("Created")
	case req.path == "items" || req.path == "items/search":
		s.reads++
		return s.page(s, req)
	case i < 0:
		return http.StatusNotFound, notFound
	case req.Method == http.MethodDelete:
		s.items = slices.Delete(s.items, i, i+1)
		return http.StatusOK, true
	}
	return http.StatusOK, s.items[i]
}

func number(req *request, name string) int {
	n, _ := strconv.Atoi(req.URL.Query().Get(name))
	return n
}

// byLink names the server by another host and prefix than the provider knows it by.
func byLink(s *shelf, req *request) (int, any) {
	offset := number(req, "from")
	if offset+pageSize < len(s.items) {
		req.reply.Set("Link", fmt.Sprintf(`<http://localhost:1/inner/items?sort=a,b&from=%d>; rel="next last"`, offset+pageSize))
	}
	req.reply.Set("X-Total-Count", strconv.Itoa(len(s.items)))
	return http.StatusOK, s.from(offset)
}

func byNumber(s *shelf, req *request) (int, any) {
	return http.StatusOK, s.from((number(req, "page") - 1) * pageSize)
}

// inEnvelope answers with a page, and with the next offset in a format at a path.
func inEnvelope(path, format string) func(*shelf, *request) (int, any) {
	return func(s *shelf, req *request) (int, any) {
		offset := number(req, "cursor")
		page := object{"data": s.from(offset)}
		if offset+pageSize < len(s.items) {
			mapping.Put(page, path, fmt.Sprintf(format, offset+pageSize))
		}
		return http.StatusOK, page
	}
}

// wantListed checks how many objects a list resource finds. It calls the runtime itself, as OpenTofu has
// no query command.
func (w *world) wantListed(kind string, want int) {
	w.t.Helper()
	session := rig.Open(w.t, generator.Options{Options: api.Options{Root: root()}, Resource: api.Pascal(kind)})
	r := slices.Collect(session.Model(session.Downstreams[0]).Resources())[0]
	if hook := r.HookIn(&r.Table.Hooks.PreRead); hook != nil {
		r.Table.Hooks.PreRead = builtin.WithBody(mapping.Text(hook.Args[0]))
	}
	provider := &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}, Endpoints: map[string]string{"shop": w.endpoint}}
	run, found := &lifecycle.Run{Provider: provider, Resource: r.Table, Attrs: object{}}, 0
	for _, err := range run.List(w.t.Context(), r.List) {
		rig.Must(w.t, err)
		found++
	}
	rig.Equal(w.t, "objects listed", want, found)
}

func TestItemOnTheLastPage(t *testing.T) {
	t.Parallel()
	for kind, page := range map[string]func(*shelf, *request) (int, any){
		"linked":   byLink,
		"numbered": byNumber,
		"offset":   func(s *shelf, req *request) (int, any) { return http.StatusOK, s.from(number(req, "offset")) },
		"cursor":   inEnvelope("meta.next_cursor", "%d"),
		"followed": inEnvelope("links.next", "/items?cursor=%d"),
		"searched": func(s *shelf, req *request) (int, any) {
			if mapping.Dig(req.json, "page.size") == nil {
				return http.StatusBadRequest, object{"message": "size is required"}
			}
			return http.StatusOK, object{"data": s.from(s.index(mapping.Text(mapping.Dig(req.json, "page.after"))) + 1)}
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := newShelf(page)
			w := newWorld(t, s.serve)
			w.Config(fmt.Sprintf(`
				resource "acme_shop_%s" "it" {
				  name = "ours"
				  size = "small"
				}
				data "acme_shop_%[1]s" "it" { name = acme_shop_%[1]s.it.name }`, kind))
			w.apply()
			rig.Equal(t, "the data source's size", "small", w.State()["data.acme_shop_"+kind+".it"].Attributes["size"])
			w.wantListed(kind, 6)
			w.destroy()
			w.onServer(func() { rig.Equal(t, "items left", 5, len(s.items)) })
		})
	}
}

func TestItemThatMovesToAPageAlreadyRead(t *testing.T) {
	t.Parallel()
	s := newShelf(byNumber)
	w := newWorld(t, s.serve).resource("numbered", `name = "ours"`)
	w.apply()
	// Ours is the first of page 2, until an item leaves page 1 just after that is read. Then it is put back,
	// and the same happens to the next three readings.
	w.onServer(func() {
		ours, moves := s.items[5], 4
		s.page = func(s *shelf, req *request) (int, any) {
			isFirst := number(req, "page") == 1
			if isFirst && moves > 0 {
				s.items = []object{{"name": fmt.Sprint("leaving", moves)}, {"name": "a"}, ours, {"name": "b"}}
				defer func() { s.items, moves = s.items[1:], moves-1 }()
			}
			return byNumber(s, req)
		}
	})
	w.WantEmpty()
}

func TestPageNotReadIsNoDeletion(t *testing.T) {
	t.Parallel()
	s := newShelf(func(s *shelf, _ *request) (int, any) { return http.StatusOK, object{"data": s.items} })
	w := newWorld(t, s.serve).resource("unpaged", `name = "ours"`)
	w.apply()
	w.onServer(func() { s.page = inEnvelope("meta.next_cursor", "%d") })
	w.Fails("the response has meta.next_cursor. Give the definition the key paging", "plan")
	w.onServer(func() {
		s.page = func(s *shelf, req *request) (int, any) {
			if number(req, "from") > 0 {
				return http.StatusNotFound, notFound
			}
			return byLink(s, req)
		}
	})
	w.Fails("reading page 2: error 404", "plan")
}

func TestServerThatIgnoresTheParameter(t *testing.T) {
	t.Parallel()
	total := ""
	s := newShelf(func(s *shelf, req *request) (int, any) {
		req.reply.Set("X-Total-Count", total)
		return http.StatusOK, s.from(0)
	})
	s.items = s.items[:1]
	w := newWorld(t, s.serve).resource("numbered", `name = "ours"`)
	w.apply()
	w.onServer(func() { s.items[1], total = object{"name": "other"}, "3" })
	w.Fails("the response counts 3, and 2 were seen, and the definition's paging does not lead to them", "plan")
	w.onServer(func() { total = "2" })
	w.Want("acme_shop_numbered.it", "create")
}

func TestRefreshOfManyListsABareArrayInPages(t *testing.T) {
	t.Parallel()
	s, memberReads := newShelf(byLink), 0
	w := newWorld(t, func(req *request) (int, any) {
		if req.path != "items" {
			memberReads++
		}
		return s.serve(req)
	})
	w.Config("resource \"acme_shop_member\" \"it\" {\ncount = 14\nname = \"m${count.index}\"\n}")
	w.apply()
	w.onServer(func() { memberReads = 0 })
	w.WantEmpty()
	w.onServer(func() { rig.Equal(t, "reads of one member", 10, memberReads) })
	w.wantListed("member", 19)
}

func TestHeadersAndPagingOfAProduct(t *testing.T) {
	t.Parallel()
	s, seen := newShelf(byNumber), map[string]bool{}
	w := newWorld(t, func(req *request) (int, any) {
		var values []string
		for _, name := range []string{"Accept", "X-Tenant", "X-Trace", "X-Kind", "X-API-Key"} {
			values = append(values, req.Header.Get(name))
		}
		seen[strings.Join(values, "|")] = true
		return s.serve(req)
	})
	const config = "resource \"acme_desk_ticket\" \"it\" {\nname = \"ours\"\ntenant = %q\n}"
	w.Config(fmt.Sprintf(config, "a\nX-Admin: yes")).Fails("the header X-Tenant cannot hold a line break", "apply", "-auto-approve")
	w.Config(fmt.Sprintf(config, "north"))
	w.apply()
	w.Forget()
	w.Run("import", "acme_desk_ticket.it", "north/ours")
	w.destroy()
	w.onServer(func() {
		rig.Equal(t, "the headers", map[string]bool{"application/vnd.desk+json|north||ticket|own-key": true}, seen)
	})
}
