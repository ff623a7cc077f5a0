# No update at this address.
name: Vault
description: A vault.
base_url: vaults
self_link: vaults/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: note
    type: String
    description: Its note.
