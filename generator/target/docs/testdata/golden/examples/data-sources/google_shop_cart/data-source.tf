data "google_shop_cart" "example" {
  name = "my-cart"
}
