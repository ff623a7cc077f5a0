Safe:
  - {field: affinity, default: {type: ANY}}
Unsafe:
  - {field: affinity, default: {type: ANY}}
