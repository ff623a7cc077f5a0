# A named call that blanks, and an object that is still shown after its delete.
name: Ticket
description: A ticket.
base_url: tickets
self_link: tickets/{{number}}
immutable: true
update_calls:
  - {name: edit, verb: PATCH}
properties:
  - name: number
    type: Integer
    description: Its number.
    api_name: id
    output: true
  - name: name
    type: String
    description: Its name.
    required: true
    update: {call: edit}
  - name: title
    type: String
    description: Its title.
    update: {call: edit}
  - name: body
    type: String
    description: Its body.
    update: {call: edit}
