# Defaults, secrets, what cannot change, and each way to clear.
name: Widget
description: A widget.
base_url: widgets
self_link: widgets/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  # The server will not do without this.
  - name: owner
    type: String
    description: Its owner.
  - name: size
    type: Integer
    description: Its size.
  - name: serial
    type: String
    description: Its serial.
  - name: link
    type: String
    description: Its link.

  - name: region
    type: String
    description: Its region.
  - name: zone
    type: String
    description: Its zone.
  - name: note
    type: String
    description: Its note.
  - name: comment
    type: String
    description: Its comment.
  - name: motto
    type: String
    description: Its motto.
  - name: published
    type: Boolean
    description: Its published.
  - name: password
    type: String
    description: Its password.
  - name: pin
    type: String
    description: Its pin.
  - name: nickname
    type: String
    description: Its nickname.
  - name: capacity
    type: Integer
    description: Its capacity.
  - name: api_key
    type: String
    description: Its api key.
    output: true
