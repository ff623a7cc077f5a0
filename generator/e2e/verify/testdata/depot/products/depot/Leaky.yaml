name: Leaky
description: An output reads the secret into state.
base_url: safes/leaky
update_verb: PATCH
update_mask: true
response_wrapper: data
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: pin, type: String, description: Its code., write_only: true}
  - {name: echo, api_name: pin, type: String, description: Its code again., output: true}
