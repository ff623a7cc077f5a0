WorkPool:
  base_job_template:
    values:
      - '{"job_configuration": {"a": "1"}, "variables": {"properties": {}}}'
      - '{"job_configuration": {"a": "2"}, "variables": {"properties": {}}}'
