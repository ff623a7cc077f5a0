resource "google_shop_cart_iam_member" "example" {
  cart   = "my-cart"
  role   = "roles/viewer"
  member = "group:team@example.com"
}
