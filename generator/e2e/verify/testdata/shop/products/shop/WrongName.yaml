name: WrongName
description: The API's key is title.
base_url: shop/names
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, api_name: titel, type: String, description: Its title.}
