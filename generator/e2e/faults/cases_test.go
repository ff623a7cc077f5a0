package faults_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const vaultAddress = "acme_yard_vault.v"

func vault(body string) string {
	return "resource \"acme_yard_vault\" \"v\" {\nname = \"a\"\nmotto = \"m\"\n" + strings.ReplaceAll(body, ";", "\n") + "\n}"
}

func says(t *testing.T, out, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
		t.Errorf("the output should hold %q:\n%s", want, out)
	}
}

// wholeState returns the state file with its private state decoded.
func wholeState(t *testing.T, tf *rig.Terraform) string {
	return regexp.MustCompile(`"private": ?"[^"]*"`).ReplaceAllStringFunc(rig.Read(t, tf.Dir, terraform.StateFile), func(entry string) string {
		decoded, err := base64.StdEncoding.DecodeString(strings.Split(entry, `"`)[3])
		rig.Must(t, err)
		return string(decoded)
	})
}

func TestWhatTheServerHoldsIsCheckedAfterAnApply(t *testing.T) {
	leftAsItWas := func(first, second, field string) func(*testing.T) {
		return func(t *testing.T) {
			s, tf := newStore(t)
			s.patch = func(_, _ object) {}
			tf.Config(vault(first)).Apply()
			tf.Config(vault(second)).Fails("has left "+field+" as it was", "apply", "-auto-approve")
			tf.Want(vaultAddress, "update")
		}
	}
	together(t, map[string]func(*testing.T){
		"a list that is kept":  leftAsItWas(`policies = ["admin"]`, "", "policies"),
		"a label that is kept": leftAsItWas(`labels = {a = "1", b = "2"}`, `labels = {a = "1"}`, "labels"),
		"a field in a block":   leftAsItWas(`login {;user = "x";}`, `login {;user = "y";}`, "login.user"),
		"a change that shows late": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(vault(`note = "old"`)).Apply()
			stale := 3
			s.edit(func() {
				s.first = func(w http.ResponseWriter, req *http.Request, _ object) bool {
					if req.Method != http.MethodGet || len(s.writes) < 2 || stale == 0 {
						return false
					}
					stale--
					return reply(w, http.StatusOK, object{"name": "a", "motto": "m", "note": "old"})
				}
			})
			tf.Config(vault(`note = "new"`)).Apply()
			tf.WantEmpty("-refresh=false")
		},
		"another field that is blanked": func(t *testing.T) {
			s, tf := newStore(t)
			s.patch = func(stored, body object) {
				maps.Copy(stored, body)
				delete(stored, "policies")
			}
			tf.Config(vault(`note = "old";policies = ["admin"]`)).Apply()
			says(t, tf.Config(vault(`note = "new";policies = ["admin"]`)).Apply(), "does not hold what was planned for policies of vaults/a")
			tf.Want(vaultAddress, "update")
		},
		"a create that drops a field": func(t *testing.T) {
			s, tf := newStore(t)
			s.created = func(stored, _ object) { delete(stored, "note") }
			says(t, tf.Config(vault(`note = "n"`)).Apply(), "does not hold what was planned for note of vaults/a")
			tf.Want(vaultAddress, "update")
		},
	})
}

func TestSecrets(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"shown once": func(t *testing.T) {
			s, tf := newStore(t)
			s.created = func(stored, answer object) {
				answer["receipt"], answer["ticket"], answer["login"] = "r-1", "t-1", object{"user": "u", "secret": "s-1"}
				stored["login"] = object{"user": "u", "secret": "******"}
			}
			s.patch = func(stored, body object) { stored["note"] = body["note"] }
			tf.Config(vault(`login {;user = "u";}`)).Apply()
			tf.Config(vault(`login {;user = "u";};note = "n"`)).Apply()
			tf.Apply("-refresh-only")
			tf.WantEmpty()
			rig.Has(t, "state", tf.State()[vaultAddress].Attributes, map[string]string{"receipt": "r-1", "ticket": "t-1", "login.secret": "s-1"})
		},
		"write-only": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(vault(`pin = "stored-1"`)).Apply()
			for version := range 2 {
				tf.Config(vault(fmt.Sprintf(`pin_wo = "hush-%d";pin_wo_version = "%[1]d"`, version))).Apply()
				tf.Apply("-refresh-only")
				tf.WantEmpty()
				s.edit(func() { rig.Equal(t, "the server's pin", fmt.Sprint("hush-", version), s.objects["vaults/a"]["pin"]) })
				rig.Equal(t, "in state", false, strings.Contains(wholeState(t, tf), "hush"))
			}
			tf.Forget()
			tf.Run("import", vaultAddress, "a")
			rig.Equal(t, "in state after an import", false, strings.Contains(wholeState(t, tf), "hush"))
		},
		"echoed by an unfinished operation": func(t *testing.T) {
			s, tf := newStore(t)
			s.first = func(w http.ResponseWriter, req *http.Request, body object) bool {
				operation := object{"name": "operations/1", "description": fmt.Sprint(body), "target": body["password"]}
				return reply(w, http.StatusOK, operation)
			}
			tf.Config("resource \"acme_yard_job\" \"j\" {\npassword = \"hush\"\ntimeouts { create = \"2s\" }\n}").Fails("timeout", "apply", "-auto-approve")
			state := wholeState(t, tf)
			rig.Equal(t, "operations in state", 1, strings.Count(state, "operations/1"))
			rig.Equal(t, "passwords in state, besides the attribute", 0, strings.Count(state, "hush")-1)
		},
		"echoed by an error, or in the endpoint": func(t *testing.T) {
			log := filepath.Join(t.TempDir(), "log")
			s, tf := newStore(t, "TF_LOG=DEBUG", "TF_LOG_PATH="+log)
			for i, entry := range tf.Env {
				if strings.HasPrefix(entry, "ACME_YARD") {
					tf.Env[i] = strings.Replace(entry, "://", "://user:hush-login@", 1)
				}
			}
			s.first = func(w http.ResponseWriter, req *http.Request, _ object) bool {
				echo := `bad {"pin": "hush\/\u00E9\"x"} from ` + req.Header.Get("Authorization")
				return req.Method == http.MethodPost && reply(w, http.StatusBadRequest, object{"reason": echo})
			}
			tf.Env = append(tf.Env, `TF_VAR_pin=hush/é"x`)
			out := tf.Config("variable \"pin\" { sensitive = true }\n"+vault(`pin = var.pin`)).
				Fails(`bad {"pin": "(sensitive)"} from Basic (sensitive)`, "apply", "-auto-approve")
			logged, err := os.ReadFile(log)
			rig.Must(t, err)
			says(t, string(logged), "/v1/vaults: 400")
			rig.Equal(t, "shown or logged", false, strings.Contains(out+string(logged), "hush"))
		},
	})
}

func TestAddresses(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"a slash that is not escaped is refused": func(t *testing.T) {
			s, tf := newStore(t)
			for _, resource := range []string{`"acme_yard_plain" "p" { name = "release/*" }`, `"acme_yard_keyed" "k" { name = "/" }`} {
				tf.Config("resource "+resource).Fails("write {{%name}}", "apply", "-auto-approve")
			}
			s.edit(func() { rig.Equal(t, "writes", []string(nil), s.writes) })
		},
		"a slash that is escaped works": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(`resource "acme_yard_branch" "b" { name = "release/*" }`).Apply()
			id := tf.State()["acme_yard_branch.b"].Attributes["id"].(string)
			tf.Forget()
			tf.Run("import", "acme_yard_branch.b", id)
			tf.WantEmpty()
			tf.Apply("-destroy")
			s.edit(func() { rig.Equal(t, "objects", 0, len(s.objects)) })
		},
		"a field called id": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(`resource "acme_yard_note" "n" { size = "small" }`).Apply()
			tf.Config(`resource "acme_yard_note" "n" { size = "large" }`).Apply()
			tf.Forget()
			tf.Run("import", "acme_yard_note.n", "7")
			tf.WantEmpty()
			tf.Apply("-destroy")
			want := []string{`POST notes {"size":"small"}`, `PUT notes/7 {"size":"large"}`, "DELETE notes/7"}
			s.edit(func() { rig.Equal(t, "writes", want, s.writes) })
		},
		"two resources with one name": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config("resource \"acme_yard_plain\" \"p\" {\ncount = 8\nname = \"a\"\n}").Fails("plains/a already exists", "apply", "-auto-approve")
			rig.Equal(t, "objects in state", 1, len(tf.State()))
			s.edit(func() { rig.Equal(t, "writes", 1, len(s.writes)) })
		},
		"an answer about another object": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(vault("")).Apply()
			s.edit(func() { s.objects["vaults/a"]["name"] = "operations/9" })
			tf.Fails(`its name is "operations/9"`, "plan")
			s.edit(func() { s.objects["vaults/a"]["name"] = "" })
			tf.WantEmpty()
		},
	})
}

func TestServersThatMisbehave(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"an operation that is never found": func(t *testing.T) {
			s, tf := newStore(t)
			s.created = func(_, answer object) { answer["name"] = "operations/lost" }
			says(t, tf.Config(`resource "acme_yard_slow" "s" { name = "a" }`).Apply(), "slows/a was made, although the API did not confirm it")
			tf.WantEmpty()
		},
		"an API whose own 404 is plain text": func(t *testing.T) {
			s, tf := newStore(t)
			s.first = func(w http.ResponseWriter, req *http.Request, _ object) bool {
				missing := req.Method == http.MethodGet && len(s.objects) == 0
				if missing {
					http.NotFound(w, req)
				}
				return missing
			}
			tf.Config(vault("")).Apply()
			tf.Apply("-destroy")
			tf.Apply()
			s.edit(func() { clear(s.objects) })
			tf.Fails("read_error_transform: any_not_found", "plan")
			tf.Forget()
			tf.Config(`resource "acme_yard_branch" "b" { name = "a" }`).Apply()
			s.edit(func() { clear(s.objects) })
			tf.Want("acme_yard_branch.b", "create")
		},
		"a huge message": func(t *testing.T) {
			s, tf := newStore(t)
			s.first = func(w http.ResponseWriter, req *http.Request, _ object) bool {
				return req.Method == http.MethodPost && reply(w, http.StatusBadRequest, object{"message": strings.Repeat("no ", 2<<20)})
			}
			if out := tf.Config(vault("")).Fails("bytes left out", "apply", "-auto-approve"); len(out) > 10_000 {
				t.Errorf("the output has %d bytes", len(out))
			}
		},
		"a required value that is empty": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(strings.Replace(vault(""), `"m"`, `""`, 1)).Apply()
			s.edit(func() { rig.Equal(t, "writes", []string{`POST vaults {"motto":"","name":"a"}`}, s.writes) })
		},
		"a delete that only marks the object": func(t *testing.T) {
			s, tf := newStore(t)
			s.first = func(_ http.ResponseWriter, req *http.Request, _ object) bool {
				if req.Method == http.MethodDelete {
					s.objects["vaults/a"]["state"] = "IN_TRASH"
				}
				return req.Method == http.MethodDelete
			}
			tf.Config(vault("")).Apply()
			says(t, tf.Apply("-destroy"), "has changed the object, but still shows it")
		},
		"a delete that does nothing to a busy object": func(t *testing.T) {
			s, tf := newStore(t)
			tf.Config(vault("")).Apply()
			reads := 0
			s.edit(func() {
				s.first = func(_ http.ResponseWriter, req *http.Request, _ object) bool {
					reads++
					s.objects["vaults/a"]["reads"] = reads
					return req.Method == http.MethodDelete
				}
			})
			tf.Fails("vaults/a is still there", "destroy", "-auto-approve")
			rig.Equal(t, "objects in state", 1, len(tf.State()))
		},
	})
}
