name: Hooked
description: Has hooks that use headers and the mask.
base_url: things
update_verb: PATCH
update_mask: true
custom_code: {post_read: KeepReply, pre_update: SendIfMatch}
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
  - {name: seen, type: String, description: A field., output: true}
