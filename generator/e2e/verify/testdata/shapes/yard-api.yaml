openapi: 3.0.3
info: {title: Yard, version: "1"}
servers: [{url: "https://yard.example.com/v1"}]
paths:
  /links:
    get:
      parameters: [{name: page, in: query, schema: {type: integer}}]
      responses: &list {"200": {description: A list., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Item"}}}}}}
    post:
      requestBody: &items {content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Item"}}}}}
      responses: &none {"201": {description: Nothing.}}
  /links/{id}: {delete: {responses: *none}}
  /tags:
    get: {responses: *list}
    put: {requestBody: *items, responses: *none}
  /notes:
    get:
      parameters: [{name: cursor, in: query, schema: {type: string}}]
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema: {properties: {next: {type: string}, data: {type: array, items: {$ref: "#/components/schemas/Item"}}}}
    post:
      requestBody: &item {content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}
      responses: &one {"200": {description: An item., content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}}
  /notes/{id}:
    put: {requestBody: *item, responses: *one}
    delete: {responses: *none}
  /hosts/{name}:
    get: {responses: *one}
    put: {requestBody: *item, responses: *none}
    delete: {responses: *none}
  /keys/create: {post: {requestBody: *item, responses: *one}}
  /keys/get: {post: {requestBody: *item, responses: *one}}
  /keys/delete: {post: {requestBody: *item, responses: *none}}
  /keys/update:
    post:
      requestBody: {content: {application/json: {schema: {properties: {key: {$ref: "#/components/schemas/Item"}}}}}}
      responses: *one
components:
  schemas:
    Item:
      properties: {id: {type: integer}, name: {type: string}, size: {type: integer}, colour: {type: string}}
