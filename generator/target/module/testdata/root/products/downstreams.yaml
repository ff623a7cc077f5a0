downstreams:
  - name: terraform-acme-farm
    target: module
    provider: acme
    module:
      description: A barn and its herds.
      provider_namespace: acme
      provider_version: '>= 1.2'
      resources:
        - name: barn
          type: acme_farm_barn
          outputs: {address: address, door_code: door_code, fence_height: fence.height}
        - name: herds
          type: acme_farm_herd
          each: name
          from: {barn: barn.name}
          defaults: {size: 5, feed.organic: true}
          ignore_changes: [size]
          outputs: {herd_ids: id}
      example:
        name: north
        herds:
          dairy: {breed: JERSEY, marks: {for: '${sale}', a.b: c}, bull: [{name: a1}]}
      features:
        - name: guarded
          description: The fence is closed, and herds overlap when one replaces another.
          resources:
            - {name: barn, set: {fence.closed: true}}
            - {name: herds, create_before_destroy: true}
          example:
            fence: {height: 2}
      variants:
        - {name: open}
        - {name: guarded, version: beta, features: [guarded]}
