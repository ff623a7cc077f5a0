name: WrongType
description: The API's value is a Boolean.
base_url: shop/types
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: fragile, type: String, description: Whether it breaks.}
