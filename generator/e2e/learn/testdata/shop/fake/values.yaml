Sign:
  colour: {values: ['#00aabb', '#112233']}
  starts: {values: ['2040-01-02T03:04:05Z', '2041-01-02T03:04:05Z']}
