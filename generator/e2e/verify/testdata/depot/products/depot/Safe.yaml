name: Safe
description: A right definition with a secret that the API returns.
base_url: safes/right
update_verb: PATCH
update_mask: true
response_wrapper: data
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: pin, type: String, description: Its code., write_only: true}
