openapi: 3.0.3
info: {title: Shop, version: "1"}
servers: [{url: "https://shop.example.test/{version}", variables: {version: {default: v2}}}]
paths:
  /teams/{teamId}/carts:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewCart"}}}}
      responses: {"201": {$ref: "#/components/responses/Cart"}}
  /teams/{teamId}/carts/{cartId}:
    get:
      responses: {"200": {$ref: "#/components/responses/Cart"}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Changes"}}}}
      responses: {"200": {$ref: "#/components/responses/Cart"}}
    delete:
      responses: {"204": {description: Gone.}}
  /products:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewProduct"}}}}
      responses: {"201": {$ref: "#/components/responses/Product"}}
  /products/{id}:
    get:
      responses: {"200": {$ref: "#/components/responses/Product"}}
    patch:
      requestBody: {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}}}
      responses: {"200": {$ref: "#/components/responses/Product"}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewProduct"}}}}
      responses: {"200": {$ref: "#/components/responses/Product"}}
    delete:
      responses: {"204": {description: Gone.}}
components:
  responses:
    Product: {description: A product., content: {application/json: {schema: {$ref: "#/components/schemas/StockItem"}}}}
    Cart: {description: A cart., content: {application/json: {schema: {$ref: "#/components/schemas/Cart"}}}}
  schemas:
    Changes:
      type: object
      properties:
        count: {type: integer, description: "How many: \"some\" # of them."}
        colour: {type: string, enum: [red, "on"]}
        tree: {$ref: "#/components/schemas/Node"}
    NewCart:
      required: [currency]
      allOf:
        - $ref: "#/components/schemas/Changes"
        - properties:
            currency: {type: string}
            pin: {type: string, format: password, writeOnly: true}
            x-extra: {type: object}
    Cart:
      description: Things to buy.
      allOf:
        - $ref: "#/components/schemas/NewCart"
        - properties:
            id: {type: string, readOnly: true}
            total: {type: string, format: int64}
    Node:
      type: object
      properties:
        label: {type: string}
        children: {type: array, items: {$ref: "#/components/schemas/Node"}}
    NewProduct:
      required: [maker]
      properties:
        maker: {type: string}
        shelves: {type: array, items: {type: string}}
        supplier: {type: string, readOnly: true}
    StockItem:
      description: Something for sale.
      properties:
        item_id: {type: string}
        maker: {type: string, readOnly: true}
        shelves: {type: array, items: {$ref: "#/components/schemas/Node"}}
        supplier: {properties: {town: {type: string}}}
