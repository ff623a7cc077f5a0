# RabbitMQ publishes no description of its management API. These definitions have only what its reference
# page says: addresses, verbs, and the names and types of fields.
name: Rabbitmq
provider: rabbitmq
versions:
  - name: ga
    base_url: http://127.0.0.1:15672/api/
