name: Staged
description: Has a status of its own, inside an envelope.
base_url: stageds
response_wrapper: staged
ready: {status: status, done: [ACTIVE], failed: [FAILED], delete_failed: [FAILED]}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
