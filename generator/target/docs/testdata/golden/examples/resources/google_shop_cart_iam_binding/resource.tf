resource "google_shop_cart_iam_binding" "example" {
  cart    = "my-cart"
  role    = "roles/viewer"
  members = ["group:team@example.com"]
}
