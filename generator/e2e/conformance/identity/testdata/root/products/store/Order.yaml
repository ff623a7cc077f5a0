name: Order
description: An order.
base_url: shops/{{shop}}/orders
self_link: orders/{{order_id}}
update_verb: PUT
parameters:
  - {name: shop, type: String, description: D., required: true, immutable: true, url_param_only: true}
properties:
  - {name: orderId, type: String, description: D., output: true}
  - {name: note, type: String, description: D.}
