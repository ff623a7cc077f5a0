resource "acme_desk_board" "main" {
  name = "old"
}
