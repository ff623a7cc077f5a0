resource "acme_shop_widget" "first" {
  name    = "pair-first"
  size    = 4
  twin_of = "nothing"

  lifecycle {
    ignore_changes = [size]
  }
}
