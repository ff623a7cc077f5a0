name: Stamp
description: Has a fault that only an import shows.
base_url: stamps
update_verb: PATCH
async: {actions: []}
samples:
  - name: stamp_plain
    steps: [{name: stamp}]
  - name: stamp_ignored
    steps: [{name: stamp, ignore_read_extra: [hint]}]
  - name: stamp_excluded
    steps: [{name: stamp, exclude_import_test: true}]
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: hint, type: String, description: 'Text that the server drops, which state keeps as it cannot change.', required: true, immutable: true}
