Policy:
  definition: {values: ['{"max-length": 10}', '{"max-length": 20}']}
