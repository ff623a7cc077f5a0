name: WrongMask
description: The mask names another field, so a change is lost.
base_url: shop/masks
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., update_mask_fields: [weight]}
