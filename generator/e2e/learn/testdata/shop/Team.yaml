# Two fields that are views of one setting.
name: Team
description: A team.
base_url: teams
self_link: teams/{{name}}
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: role
    type: String
    description: Its role.
  - name: rights
    type: String
    description: Its rights.
