WorkPool:
  base_job_template:
    values:
      - '{"job_configuration": {"a": "1"}, "variables": {"properties": {}}}'
      - '{"job_configuration": {"a": "2"}, "variables": {"properties": {}}}'
WorkQueue:
  # A queue pushes aside any other in its pool that has the same priority.
  priority: {alone: true}
Deployment:
  concurrency_options.grace_period_seconds: {values: [60, 120]}
  infrastructure_document_id:
    skip: It names a block document, which has no definition here.
  storage_document_id:
    skip: It names a block document, which has no definition here.
  schedules:
    skip: The description has three kinds of schedule in one block.
  global_concurrency_limit_id:
    skip: It may only name the limit that the deployment has made itself.
