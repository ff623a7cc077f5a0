name: Unreturned
description: The API never returns what the definition reads.
base_url: safes/unreturned
update_verb: PATCH
update_mask: true
response_wrapper: data
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: password, type: String, description: Its word.}
