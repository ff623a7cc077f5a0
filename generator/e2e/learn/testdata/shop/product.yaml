name: Shop
provider: shop
versions:
  - name: ga
    base_url: https://shop.example/
