resource "acme_shop_widget" "example" {
  name = "example"
}
