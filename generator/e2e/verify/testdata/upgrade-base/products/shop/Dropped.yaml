name: Dropped
description: A resource that goes.
base_url: shop/dropped
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
