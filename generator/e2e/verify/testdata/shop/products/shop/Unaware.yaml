name: Unaware
description: The definition does not know what the server adds.
base_url: shop/unawares
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: tags, type: Array, description: Tags., item_type: {type: String}}
  - {name: size, type: String, description: Its size., immutable: true}
