package lifecycle

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file reads what a page says of the rest of its list, by the names that APIs commonly use. Such
// a guess is never followed. It only keeps a part of a list from being taken for the whole.

// These match a key or a header as plainName gives it.
var (
	pagingInfo = regexp.MustCompile(`^((response)?meta(data)?|pagination|paging|page|pages|(page|result)?info|links|cursors?)$`)
	itemTotal  = regexp.MustCompile(`^(total(count|items|results|elements|entries|records|hits|size)?|(odata)?count)$`)
	pageTotal  = regexp.MustCompile(`^(totalpages|pagecount|numpages|lastpage|pages)$`)
	moreFlag   = regexp.MustCompile(`^(has(more|next)(pages?|items|results)?|more|(is)?truncated)$`)
	lastFlag   = regexp.MustCompile(`^(is)?last(page)?$`)
	nextMarker = regexp.MustCompile(`^((odata)?next(page)?(url|uri|link|href|token|cursor|marker|offset|key)?` +
		`|continue|continuationtoken|cursor|after)$`)
	// ordinaryWord matches the names that may as well be a field of a parent object.
	ordinaryWord = regexp.MustCompile(`^(total|totalsize|count|pages|pagecount|more|last|next|cursor|after|continue)$`)
)

func isPagingInfo(key string) bool { return pagingInfo.MatchString(plainName(key)) }

// pageHints is what one page says of its list.
type pageHints struct {
	// totalItems and totalPages are 0 if they are not given.
	totalItems, totalPages int
	// more names a flag, and next a link or token, that points to another page.
	more, next string
	// isLast is true if a flag says that no page follows.
	isLast bool
}

// hints reads the last page's headers, its top level, and the objects that hold its list or its paging.
func (p *pager) hints() pageHints {
	var hints pageHints
	header := p.last.reply.Header
	for _, name := range slices.Sorted(maps.Keys(header)) {
		hints.note(name, plainName(strings.TrimPrefix(name, "X-")), header.Get(name))
	}
	var holders []string
	isParent := false
	if nested := p.res.Nested; nested != nil {
		holders = strings.Split(p.res.ResponseWrapper+"."+nested.Path, ".")
		isParent = lastPlaceholder(pathPart(p.res.Read.Path)) != ""
	}
	var scan func(object mapping.Object, prefix string, isParent bool)
	scan = func(object mapping.Object, prefix string, isParent bool) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			name, inner := plainName(key), mapping.AsObject(object[key])
			if !isParent || !ordinaryWord.MatchString(name) {
				hints.note(prefix+key, name, object[key])
			}
			if isPagingInfo(key) || slices.Contains(holders, key) {
				// A parent's metadata holds keys of the user's.
				scan(inner, prefix+key+".", isParent && (name == "metadata" || !isPagingInfo(key)))
			}
		}
	}
	scan(p.last.body, "", isParent)
	if len(p.last.items) == 0 && p.pages == 1 && ordinaryWord.MatchString(plainName(hints.next)) {
		hints.next = "" // an empty list may still give a cursor
	}
	return hints
}

// note takes in one value. where is its place for a message, and name its plain name.
func (h *pageHints) note(where, name string, v any) {
	text := mapping.Text(v)
	number, notNumber := strconv.Atoi(text)
	isFlag := text == "true" || text == "false"
	switch {
	case notNumber == nil && itemTotal.MatchString(name):
		h.totalItems = max(h.totalItems, number)
	case notNumber == nil && pageTotal.MatchString(name):
		h.totalPages = max(h.totalPages, number)
	case isFlag && moreFlag.MatchString(name), isFlag && lastFlag.MatchString(name):
		if saysMore := moreFlag.MatchString(name) == (text == "true"); saysMore {
			h.more = where + " is " + text
		} else {
			h.isLast = true
		}
	case !mapping.IsEmpty(v) && text != "0" && nextMarker.MatchString(name):
		h.next = where
	}
}

// signOfMore says why the list seems to go on after so many items and pages, or gives "".
func (h pageHints) signOfMore(items, pages int) string {
	switch {
	case h.more != "" || h.isLast:
		return h.more
	case h.totalItems > items:
		return fmt.Sprintf("the response counts %d, and %d were seen", h.totalItems, items)
	case h.totalPages > pages:
		return fmt.Sprintf("the response counts %d pages", h.totalPages)
	case h.next != "":
		return "the response has " + h.next
	}
	return ""
}

// knowsEnd reports whether the page says where the list ends.
func (h pageHints) knowsEnd() bool { return h.isLast || h.totalItems > 0 || h.totalPages > 0 }
