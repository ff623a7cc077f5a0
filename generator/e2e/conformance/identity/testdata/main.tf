resource "acme_store_cart" "a" {
  name  = "a"
  shop  = "s"
  owner = "o"
}
resource "acme_store_permission" "a" {
  vhost = "v"
  user  = "u"
}
resource "acme_store_order" "a" { shop = "s" }
resource "acme_store_settings" "a" { shop = "s" }
