resource "acme_desk_stamp" "main" {
  name = "stamp"
  hint = "blue"
}
