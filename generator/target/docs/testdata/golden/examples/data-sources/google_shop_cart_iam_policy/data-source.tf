data "google_shop_cart_iam_policy" "example" {
  cart = "my-cart"
}
