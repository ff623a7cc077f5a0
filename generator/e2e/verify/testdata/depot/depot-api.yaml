openapi: 3.0.3
info: {title: Depot, version: "1"}
servers: [{url: "https://depot.example.com/v1"}]
paths:
  # A write to a crate answers with a job.
  /crates:
    post:
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses: {"202": {$ref: "#/components/responses/Job"}}
  /crates/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      responses: {"200": {$ref: "#/components/responses/Item"}}
    patch:
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses: {"202": {$ref: "#/components/responses/Job"}}
    delete:
      responses: {"202": {$ref: "#/components/responses/Job"}}
  /jobs/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      responses: {"200": {$ref: "#/components/responses/Job"}}

  # A write to a pallet answers with a job's number alone.
  /pallets:
    post:
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses: {"202": {$ref: "#/components/responses/Ticket"}}
  /pallets/{name}:
    parameters: [$ref: "#/components/parameters/Name"]
    get:
      responses: {"200": {$ref: "#/components/responses/Item"}}
    delete:
      responses: {"202": {$ref: "#/components/responses/Ticket"}}

  # Safes of any kind are written at once.
  /safes/{kind}:
    parameters: [$ref: "#/components/parameters/Kind"]
    post:
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses: {"201": {$ref: "#/components/responses/Item"}}
  /safes/{kind}/{name}:
    parameters: [$ref: "#/components/parameters/Kind", $ref: "#/components/parameters/Name"]
    get:
      responses: {"200": {$ref: "#/components/responses/Item"}}
    patch:
      parameters: [{name: updateMask, in: query, schema: {type: string}}]
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses: {"200": {$ref: "#/components/responses/Item"}}
    delete:
      responses: {"204": {description: Gone.}}
components:
  parameters:
    Kind: {name: kind, in: path, required: true, schema: {type: string}}
    Name: {name: name, in: path, required: true, schema: {type: string}}
  requestBodies:
    Item:
      content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}
  responses:
    Item:
      description: An item, with a note for people.
      content:
        application/json:
          schema:
            properties:
              message: {type: string}
              data: {$ref: "#/components/schemas/Item"}
    Job:
      description: Work that goes on.
      content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    Ticket:
      description: The number of a job.
      content: {application/json: {schema: {properties: {job: {type: integer}}}}}
  schemas:
    Item:
      properties:
        name: {type: string}
        colour: {type: string}
        pin: {type: string}
        password: {type: string, writeOnly: true}
        serial: {type: string, format: int64, readOnly: true}
        shelf: {type: string, enum: [LOW, HIGH], readOnly: true}
    Job:
      properties:
        id: {type: string}
        state: {type: string, enum: [queued, succeeded, failed]}
        problem: {type: string}
