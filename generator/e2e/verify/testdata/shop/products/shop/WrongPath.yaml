name: WrongPath
description: The API has no such path.
base_url: shops/paths
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
