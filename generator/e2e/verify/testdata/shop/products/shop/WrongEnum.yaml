name: WrongEnum
description: The API has no such size.
base_url: shop/enums
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: Enum, description: Its size., enum_values: [SMALL, LARGE, HUGE]}
