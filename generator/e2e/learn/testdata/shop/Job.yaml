# Answers that settle nothing.
name: Job
description: A job.
base_url: jobs
self_link: jobs/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: command
    type: String
    description: Its command.
  - name: queue
    type: String
    description: Its queue.
  - name: timezone
    type: String
    description: Its timezone.
  - name: reason
    type: String
    description: Its reason.
  - name: retries
    type: Integer
    description: Its retries.
  - name: cron
    type: String
    description: Its cron.
  - name: interval
    type: String
    description: Its interval.
  - name: worker
    type: String
    description: Its worker.
  - name: paused
    type: Boolean
    description: Its paused.
