name: Order
description: Is numbered by the server, and wrapped in reads.
base_url: orders
self_link: orders/{{number}}
response_wrapper: order
custom_code: {pre_create: new_only_if(201)}
properties:
  - {name: number, type: Integer, description: A field., output: true}
  - {name: size, type: String, description: A field.}
