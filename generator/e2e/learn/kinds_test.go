package learn_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// shop has the behaviour behind each definition in testdata/shop.
func shop() map[string]kind {
	return map[string]kind{
		"widgets": {write: writeWidget, show: showWidget},
		"signs":   {show: showSign},
		"gadgets": {
			numbered: true, wrapper: "data", updateVerb: http.MethodPut, blanks: true,
			show: func(o object, _ bool) { fill(o, "quota", nil) },
			gone: func(w http.ResponseWriter, _ object) { refuse(w, http.StatusForbidden, "no such gadget") },
		},
		"lockers": {gone: func(w http.ResponseWriter, _ object) { refuse(w, http.StatusForbidden, "Forbidden") }},
		"parts":   {},
		"teams":   {updateVerb: http.MethodPut, blanks: true, write: writeTeam},
		"tickets": {numbered: true, blanks: true, gone: func(w http.ResponseWriter, last object) {
			answer(w, http.StatusOK, object{"id": last["id"], "name": last["name"], "status": "archived"})
		}},
		"notes": {gone: func(w http.ResponseWriter, _ object) { answer(w, http.StatusOK, object{}) }},
		"pages": {gone: func(w http.ResponseWriter, _ object) {
			http.Error(w, "<html>Nothing here</html>", http.StatusNotFound)
		}},
		"mirrors": {lag: 150 * time.Millisecond},
		"jobs":    {write: writeJob, show: showJob},
		"vaults":  {updateVerb: "NONE"},
		"keys": {write: func(_, body object) *refusal {
			if body["name"] != nil {
				body["id"] = fmt.Sprint(body["name"], ".key")
			}
			return nil
		}},
		"licences": {write: func(_, body object) *refusal {
			return refuseIf(body["plan"] != "gold" && body["plan"] != "silver", "there is no such plan")
		}},
		"slugs": {write: func(_, body object) *refusal {
			body["name"] = fmt.Sprint(body["name"], "-slug")
			return nil
		}},
	}
}

func refuseIf(wrong bool, message string) *refusal {
	if !wrong {
		return nil
	}
	return &refusal{http.StatusBadRequest, message}
}

// fill gives a key a value if it has none.
func fill(o object, key string, value any) {
	if o[key] == nil {
		o[key] = value
	}
}

func changes(old, body object, key string) bool {
	_, sent := body[key]
	return old != nil && sent && body[key] != old[key]
}

// passOver takes a key out of a body if it has one of some values.
func passOver(body object, key string, values ...any) {
	if slices.Contains(values, body[key]) {
		delete(body, key)
	}
}

func writeWidget(old, body object) *refusal {
	if old == nil {
		delete(body, "published")
		fill(body, "serial", fmt.Sprint("serial-of-", body["name"]))
		return refuseIf(body["owner"] == nil, "owner is missing")
	}
	delete(body, "name")
	delete(body, "zone")
	passOver(body, "comment", nil)
	passOver(body, "motto", nil, "")
	passOver(body, "size", nil)
	return refuseIf(changes(old, body, "region"), "a widget stays in its region")
}

func showWidget(o object, isCreate bool) {
	fill(o, "size", 7)
	delete(o, "password")
	if o["pin"] != nil {
		o["pin"] = "*****"
	}
	if isCreate {
		o["api_key"] = "key-that-is-shown-once"
	}
	o["link"] = fmt.Sprint("/widgets/", o["name"])
	o["profile"] = object{"nick": o["nickname"], "seats": o["capacity"]}
	delete(o, "nickname")
	delete(o, "capacity")
}

func showSign(o object, _ bool) {
	respell := func(key string, how func(string) string) {
		if text, _ := o[key].(string); text != "" {
			o[key] = how(text)
		}
	}
	respell("text", strings.ToLower)
	respell("colour", func(text string) string { return strings.TrimPrefix(text, "#") })
	respell("starts", func(text string) string { return strings.Replace(text, "Z", "+00:00", 1) })
	respell("font", func(text string) string { return "fonts/" + text })

	tags, _ := o["tags"].([]any)
	o["tags"] = slices.SortedFunc(slices.Values(tags), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	readers, _ := o["readers"].([]any)
	o["readers"] = append(slices.Clone(readers), "everyone")
	notes := object{"made-by": "shop"}
	given, _ := o["notes"].(object)
	maps.Copy(notes, given)
	o["notes"] = notes
	var walls []object
	names, _ := o["walls"].([]any)
	for _, name := range names {
		walls = append(walls, object{"name": name, "height": 2})
	}
	o["walls"] = walls
}

// writeJob and showJob give answers that could be taken for more than they show.
func writeJob(old, body object) *refusal {
	switch {
	case changes(old, body, "command"):
		return &refusal{http.StatusInternalServerError, "the scheduler has failed"}
	case changes(old, body, "queue"):
		return &refusal{http.StatusForbidden, "you may not do that"}
	case body["cron"] != nil && body["interval"] != nil:
		return refuseIf(true, "a job has one schedule")
	}
	if body["paused"] == true {
		body["worker"] = nil
	}
	return refuseIf(body["timezone"] != nil && body["timezone"] != "UTC", "unknown zone")
}

func showJob(o object, _ bool) {
	o["retries"] = nil
	o["history"] = []any{fmt.Sprint("made for ", o["reason"])}
	delete(o, "reason")
}

// writeTeam derives rights from role, and goes by rights if it is sent both.
func writeTeam(_, body object) *refusal {
	if rights, _ := body["rights"].(string); rights != "" {
		body["role"] = strings.TrimPrefix(rights, "as ")
	} else if role, _ := body["role"].(string); role != "" {
		body["rights"] = "as " + role
	}
	return nil
}
