name: Stale
description: The mask names another field, so a new secret is lost.
base_url: safes/stale
update_verb: PATCH
update_mask: true
response_wrapper: data
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: password, type: String, description: Its word., write_only: true, ignore_read: true, update_mask_fields: [colour]}
