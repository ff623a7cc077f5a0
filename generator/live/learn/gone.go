package learn

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file finds out how the server shows that an object is gone.

// learnGone deletes the bare object, and reads until the answer is another.
func (l *learner) learnGone() {
	s := l.bare
	if l.Resource.Table.Delete.Method == "" || l.err != nil {
		return
	}
	deleted := l.request(func() (*exchange, error) { return s.object.Delete(l.ctx) })
	if !deleted.OK() && l.err == nil {
		l.err = fmt.Errorf("%s: %s. Nothing more is made until the delete works", l.Resource.Def.At("delete_url"), deleted)
		return
	}
	if l.Resource.Table.AlwaysExists {
		return // its delete only resets it
	}
	const wait = 5 * time.Second
	var read *exchange
	for start := time.Now(); l.err == nil; time.Sleep(pause) {
		read = l.request(func() (*exchange, error) { return s.object.Read(l.ctx) })
		if _, object := s.object.Locate(read.Answer); !read.OK() || object == nil {
			l.judgeAbsence(read)
			return
		} else if l.judgeMark(read, object) {
			return
		}
		if time.Since(start) > wait {
			l.found(nil, read, "the object is still there after its delete").Todo =
				"The object is still there after its delete. If it always exists, set check_absent: false. If it takes longer to go, say how to wait."
			return
		}
	}
}

var saysAbsent = regexp.MustCompile(`(?i)not.?found|no.?such|(not|n't).?(exist|find)|non.?existent|unknown|missing|deleted|gone`)

// judgeAbsence takes a read that no longer shows the object. If an error with other causes were taken to mean
// gone, a plan would make a living object again.
func (l *learner) judgeAbsence(read *exchange) {
	switch {
	case l.err != nil || !read.OK() && rest.IsNotFound(read.Refusal):
	case read.OK():
		l.foundOfResource(l.found(nil, read, "an empty answer means that the object is gone"), "read_error_transform", "gone_if_empty")
	case read.Status == http.StatusNotFound:
		l.foundOfResource(l.found(nil, read, "the server's 404 is not JSON"), "read_error_transform", "any_not_found")
	case read.Status != http.StatusGone && !saysAbsent.MatchString(l.fixedWords(read.Refusal.Message)):
		if !l.Resource.Def.Mentions("read_error_transform") {
			l.found(nil, read, "a deleted object gives an error that may have other causes").Todo = fmt.Sprintf(
				"A deleted object reads as the status %d, and the message does not say that it is gone. "+
					"If nothing else gives that answer, say so with read_error_transform and gone_if.", read.Status)
		}
	default:
		// The same status may have other causes, so the words that are the same for every object must match too.
		words := l.fixedWords(read.Refusal.Message)
		hook := fmt.Sprintf("gone_if(%d, %s)", read.Status, strconv.Quote(regexp.QuoteMeta(words)))
		l.foundOfResource(l.found(nil, read, "the status %d means that the object is gone", read.Status), "read_error_transform", hook)
		l.quirks.set(nil, "gone", ordered{{"status", read.Status}, {"message", words}})
	}
}

var varyingWord = regexp.MustCompile(`\S*\d\S*`)

// fixedWords returns the longest part of a message that has no name or number in it.
func (l *learner) fixedWords(message string) string {
	parts := varyingWord.Split(message, -1) // every label has digits
	return strings.Trim(slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }), ` :,.'"[]()`)
}

var deletedWord = regexp.MustCompile(`(?i)delet|remov|archiv|trash|destroy|terminat|cancel|revok|inactive|gone`)

// judgeMark looks for the value by which a server that keeps deleted objects tells them from others.
func (l *learner) judgeMark(read *exchange, object mapping.Object) bool {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		now := object[key]
		text := mapping.Text(now)
		isFlag := now == true && deletedWord.MatchString(key) || now == false && (key == "active" || key == "enabled")
		isStatus := isText(now) && deletedWord.MatchString(text) && !strings.HasSuffix(strings.ToLower(text), "ing")
		if text == mapping.Text(l.bare.held[key]) || !isFlag && !isStatus {
			continue
		}
		finding := l.found(nil, read, "a deleted object is still shown, with %s as its %s", show(now), key)
		l.foundHook(finding, "decoder", fmt.Sprintf("gone_when(%s, %s)", strconv.Quote(key), strconv.Quote(text)))
		l.quirks.set(nil, "gone", ordered{{"field", key}, {"value", text}})
		return true
	}
	return false
}
