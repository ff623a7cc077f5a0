# An update with another verb than the usual one, and a 404 that is not JSON.
name: Page
description: A page.
base_url: pages
self_link: pages/{{name}}
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: text
    type: String
    description: Its text.
