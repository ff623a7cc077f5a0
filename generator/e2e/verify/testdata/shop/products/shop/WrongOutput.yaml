name: WrongOutput
description: The API's key is state, and no request shows it.
base_url: shop/outputs
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: status, type: String, description: Its state., output: true}
