resource "acme_desk_widget" "main" {
  name = "fixed"
}
