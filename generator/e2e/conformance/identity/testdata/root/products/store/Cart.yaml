name: Cart
description: A cart.
base_url: carts
update_verb: PUT
import_format:
  - shops/{{shop}}/carts/{{name}}
properties:
  - {name: name, type: String, description: D., required: true, immutable: true}
  - {name: shop, type: String, description: D., required: true, immutable: true}
  - {name: owner, type: String, description: D., required: true, immutable: true}
  - {name: note, type: String, description: D.}
