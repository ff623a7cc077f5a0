name: Vault
description: Has secrets, and values that a server may keep or blank.
base_url: vaults
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: motto, type: String, description: May be empty., required: true}
  - {name: pin, type: String, description: The API returns it., write_only: true}
  - {name: note, type: String, description: Text.}
  - {name: policies, type: Array, description: Grants., item_type: {type: String}}
  - {name: labels, type: KeyValueLabels, description: Labels.}
  - {name: receipt, type: String, description: Only the create shows it., output: true}
  - {name: ticket, type: String, description: The same., output: true, ignore_read: true}
  - name: login
    type: NestedObject
    description: How to sign in.
    properties:
      - {name: user, type: String, description: Text.}
      - {name: secret, type: String, description: Reads mask it., output: true, sensitive: true}
