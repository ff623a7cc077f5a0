name: User
legacy_name: rabbitmq_user
description: A user.
self_link: users/{{%name}}
create_verb: PUT
import_format:
  - users/{{%name}}
parameters:
  - name: name
    type: String
    description: Its name.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: password
    type: String
    description: Its password.
    sensitive: true
  - name: tags
    type: Array
    description: What it may do in the management API.
    item_type:
      type: String
