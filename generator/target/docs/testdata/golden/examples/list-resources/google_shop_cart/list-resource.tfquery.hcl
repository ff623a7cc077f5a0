list "google_shop_cart" "all" {
  provider = google
}
