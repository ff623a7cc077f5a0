# An envelope, an id from the server, a PUT that blanks, and a status that means gone.
name: Gadget
description: A gadget.
base_url: gadgets
self_link: gadgets/{{number}}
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
  - name: note
    type: String
    description: Its note.
  - name: quota
    type: Integer
    description: Its quota.
