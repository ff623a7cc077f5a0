name: Numbered
description: Is named by the server.
base_url: numbereds
properties:
  - {name: name, type: String, description: Its number., output: true}
  - {name: key, type: String, description: Only the create shows it., output: true, sensitive: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
