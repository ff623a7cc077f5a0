name: Located
description: Is named only in the Location header of a create, and its writes answer in plain text.
base_url: locateds
properties:
  - {name: name, type: String, description: Its number., output: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
