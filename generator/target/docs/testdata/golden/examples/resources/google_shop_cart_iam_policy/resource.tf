resource "google_shop_cart_iam_policy" "example" {
  cart        = "my-cart"
  policy_data = jsonencode({ bindings = [{ role = "roles/viewer", members = ["group:team@example.com"] }] })
}
