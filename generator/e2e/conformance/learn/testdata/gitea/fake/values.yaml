Repo:
  external_tracker:
    skip: Gitea takes it only with a whole, valid address pattern.
  external_wiki: {alone: true}
  issue_labels: {values: [Default, Advanced]}
  mirror_interval:
    skip: Only a mirror has one.
  projects_mode: {values: [repo, owner]}
  default_merge_style: {values: [rebase, squash]}
  gitignores: {values: [Go, C]}
  license: {values: [MIT, Apache-2.0]}
  readme: {values: [Default]}
  archived: {alone: true}
  # A repository that has commits takes only a branch that exists as its default.
  auto_init: {alone: true}
  # Gitea keeps the settings of these parts only while they are on.
  has_issues: {alone: true}
  has_projects: {alone: true}
  has_pull_requests: {alone: true}
Hook:
  type: {values: [gitea, gogs]}
  config:
    values:
      - '{url: "https://tfloom.invalid/{{label}}/1", content_type: json}'
      - '{url: "https://tfloom.invalid/{{label}}/2", content_type: form}'
  events: {values: [create, delete, fork]}
User:
  visibility: {values: [limited, private]}
  source_id:
    skip: The server has no other login source.
Milestone:
  due_on: {values: ['2040-01-02T23:59:59Z', '2041-01-02T23:59:59Z']}
Issue:
  assignee:
    skip: It names a collaborator, which has no definition here.
  assignees:
    skip: They name collaborators, which have no definition here.
  state: {values: [closed, open]}
  closed: {alone: true}
  # Gitea takes false only beside a due date.
  unset_due_date: {alone: true, fixed: true}
  due_date: {values: ['2040-01-02T23:59:59Z', '2041-01-02T23:59:59Z']}
