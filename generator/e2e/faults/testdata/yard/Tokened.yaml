name: Tokened
description: Is named by the server, which recognises a repeat.
base_url: tokeneds
idempotency_token: '?requestId'
properties:
  - {name: name, type: String, description: Its number., output: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
