name: Queue
legacy_name: rabbitmq_queue
description: A queue.
self_link: queues/{{%vhost}}/{{%name}}
create_verb: PUT
import_format:
  - queues/{{%vhost}}/{{%name}}
parameters:
  - name: vhost
    type: String
    description: The virtual host that it is in.
    url_param_only: true
    required: true
    immutable: true
  - name: name
    type: String
    description: Its name.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: durable
    type: Boolean
    description: Whether it outlasts a restart.
  - name: auto_delete
    type: Boolean
    description: Whether it goes with its last consumer.
  - name: arguments
    type: String
    codec: json
    state_func: normalize_json
    description: More settings, as a JSON object.
