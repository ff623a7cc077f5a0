# A made-up API in Swagger 2, with one resource of each shape.
swagger: "2.0"
info: {title: Library, version: 1.10}
basePath: /api/v1
parameters:
  Branch: {name: branch, in: path, required: true, type: string}
responses:
  Book: {description: A book., schema: {$ref: "#/definitions/Book"}}
paths:
  # A fault that no resource needs.
  /status:
    get:
      responses: {200: {$ref: "#/responses/Missing"}}

  # Made under two paths, and read under a third that names the owner.
  /me/shelves:
    post: &newShelf
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/NewShelf"}}]
      responses: {201: {schema: {$ref: "#/definitions/Shelf"}}}
  /branches/{branch}/shelves:
    parameters: [{$ref: "#/parameters/Branch"}]
    post: *newShelf
  /shelves/{owner}/{shelf}:
    get:
      responses: {200: {schema: {$ref: "#/definitions/Shelf"}}}
    patch:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/ShelfEdit"}}]
      responses: {200: {schema: {$ref: "#/definitions/Shelf"}}}
    delete: &remove
      responses: {204: {description: Gone.}}

  # A child that the server numbers, and that is then found without its parent.
  /branches/{branch}/books/:
    post:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/NewBook"}}]
      responses: {201: {$ref: "#/responses/Book"}}
  /books/{id}/:
    parameters: [{name: id, in: path, type: integer}]
    get:
      responses: {200: {$ref: "#/responses/Book"}}
    put:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/NewBook"}}]
      responses: {200: {$ref: "#/responses/Book"}}
    delete: *remove
  /books/{id}/withdraw:
    post: *remove

  # Written by an administrator, read by anyone, and named differently in each.
  /admin/readers:
    post:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/NewReader"}}]
      responses:
        201:
          schema:
            allOf: [{$ref: "#/definitions/Reader"}, {properties: {first_token: {type: string}}}]
  /admin/readers/{username}:
    delete: *remove
  /readers/{username}:
    get:
      responses: {200: {schema: {$ref: "#/definitions/Reader"}}}

  # Made by a POST to its own address, and read in an envelope with other keys.
  /notices/{noticename}:
    get:
      responses:
        200:
          schema:
            properties:
              success: {type: boolean}
              paging: {properties: {total: {type: integer}}}
              result: {properties: {name: {type: string}, text: {type: string}}}
    post: &notice
      parameters: [{name: body, in: body, schema: {properties: {text: {type: string}}}}]
      responses: {201: {description: Made.}}
    put:
      <<: *notice
      responses: {204: {description: Changed.}}
    delete: *remove

  # Made by a PUT, and read only from a list.
  /branches/{branch}/secrets:
    get:
      responses:
        200:
          schema:
            properties:
              total: {type: integer}
              secrets: {type: array, items: {properties: {name: {type: string}, note: {type: string}}}}
  /branches/{branch}/secrets/{secret_name}:
    put:
      parameters: [{name: body, in: body, schema: {properties: {data: {type: string}, note: {type: string}}}}]
      responses: {201: {description: Made.}}
    delete: *remove

  # One for each branch.
  /branches/{id}/settings:
    get:
      responses: {200: {schema: {$ref: "#/definitions/Settings"}}}
    patch:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Settings"}}]
      responses: {204: {description: Changed.}}

  # Named in a block.
  /desks:
    post:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Desk"}}]
      responses: {201: {schema: {$ref: "#/definitions/Desk"}}}
  /desks/{name}:
    get:
      responses: {200: {schema: {$ref: "#/definitions/Desk"}}}
    delete: *remove

  # No resource, as it is made from a form.
  /covers:
    post:
      parameters: [{name: file, in: formData, type: file}]
      responses: {201: {schema: {$ref: "#/definitions/Settings"}}}
  /covers/{id}:
    get:
      responses: {200: {schema: {$ref: "#/definitions/Settings"}}}

definitions:
  NewShelf:
    required: [name]
    properties: {name: {type: string}, wood: {type: string}, prefilled: {type: boolean}}
  ShelfEdit:
    properties: {name: {type: string}, locked: {type: boolean}}
  Shelf:
    properties:
      name: {type: string}
      wood: {type: string}
      locked: {type: boolean}
      owner: {$ref: "#/definitions/Reader"}
  NewBook:
    properties: {title: {type: string}, shelf: {type: integer}, authorization_header: {type: string}}
  Book:
    properties:
      id: {type: integer}
      title: {type: string}
      shelf: {properties: {id: {type: integer}}}
  NewReader:
    required: [username]
    properties: {username: {type: string}, staff: {type: boolean}}
  Reader:
    properties: {id: {type: integer}, login: {type: string}, is_staff: {type: boolean}}
  Settings:
    properties: {quiet: {type: boolean}}
  Desk:
    properties:
      metadata: {properties: {name: {type: string}, floor: {type: integer}}}
      lamp: {type: boolean}
