package markdown

import "testing"

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Code("a"), "`a`"},
		{Code(""), "`\"\"`"},
		{Code("`a``\nb"), "``` `a`` b ```"},
		{Codes([]string{"a", "b", "c"}, "or"), "`a`, `b` or `c`"},
		{Fence("hcl", "a\n````\n"), "`````hcl\na\n````\n`````"},
		{Fence("none", ""), "```none\n```"},
		{Text("<b>*a*</b>\n# [x](y)"), `\<b\>\*a\*\</b\> \# \[x\](y)`},
		{Cell(Code("a|b") + Text("|")), "`a\\|b`\\|"},
		{Link("a]", "https://example.com/a b)"), `[a\]](https://example.com/a%20b%29)`},
		{Prose("", "  "), ""},
		{Prose("a <id> `<id>` \\<id> 1 < 2 <https://example.com> {{x}} <!--", ""), "a \\<id> `<id>` \\<id> 1 < 2 <https://example.com> {{x}} \\<!--"},
		{Prose("` open\n\n<b> `", ""), "` open\n\n\\<b> `"},
		{Prose("a\r\n\n````\n<b>\n```", "  "), "  a\n\n  ````\n  <b>\n  ```\n  ````"},
		{Prose("~~~\n<b>\n~~~\n<b>", ""), "~~~\n<b>\n~~~\n\\<b>"},
		{Prose("```one line```", ""), "```one line```"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
