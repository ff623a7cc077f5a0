name: Permission
legacy_name: rabbitmq_permission
description: A user's rights in a virtual host.
self_link: permissions/{{%vhost}}/{{%user}}
create_verb: PUT
import_format:
  - permissions/{{%vhost}}/{{%user}}
parameters:
  - name: vhost
    type: String
    description: The virtual host that it is in.
    url_param_only: true
    required: true
    immutable: true
  - name: user
    type: String
    description: The user who has them.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: configure
    type: String
    description: A pattern for the names that the user may configure.
  - name: write
    type: String
    description: A pattern for the names that the user may write.
  - name: read
    type: String
    description: A pattern for the names that the user may read.
