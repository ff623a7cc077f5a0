resource "acme_desk_ticket" "first" {
  title = "my-ticket"
}

resource "acme_desk_note" "first" {
  ticket = acme_desk_ticket.first.number
  stars  = 5
}

resource "acme_desk_ticket" "second" {
  title      = "my-ticket"
  depends_on = [acme_desk_note.first]
}
