name: Vhost
legacy_name: rabbitmq_vhost
description: A virtual host.
self_link: vhosts/{{%name}}
create_verb: PUT
import_format:
  - vhosts/{{%name}}
parameters:
  - name: name
    type: String
    description: Its name.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: description
    type: String
    description: What it is for.
  - name: tags
    type: Array
    description: Words to find it by.
    item_type:
      type: String
  - name: default_queue_type
    type: Enum
    description: The type of queues that name none.
    enum_values: [classic, quorum, stream]
  - name: tracing
    type: Boolean
    description: Whether messages are traced.
