resource "acme_desk_widget" "main" {
  name  = "my-widget"
  owner = "someone"
  hint  = "blue"
}
