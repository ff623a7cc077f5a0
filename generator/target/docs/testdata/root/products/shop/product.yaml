name: Shop
display_name: 'Shop: "big" | small'
versions:
  - {name: ga, base_url: 'https://shop.example.com/v1/'}
  - {name: beta, base_url: 'https://shop.example.com/v1beta/'}
