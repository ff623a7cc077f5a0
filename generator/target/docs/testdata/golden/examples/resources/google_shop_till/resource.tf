resource "google_shop_till" "basic" {
  name = <<-TEXT
    ```
    {{ stays }}
  TEXT
}
