kind: List
about: The size annotations of Cluster API, and what one invalid object does to the others.
expect:
- run: [groups, --node-group-auto-discovery, "clusterapi:valid=yes"]
  jq: '[.groups[] | [(.name | split("/")[2]), .scaling, .min, .max, .maxGpus, .addableGpus]]'
  is:
  - [a-both, "on", 1, 5, 10, 8]
  - [b-no-min, "on", 0, 5, 10, 8]
  - [c-none, "off", null, null, null, 0]
  - [d-zeros, "off", null, null, null, 0]
  - [e-equal, "on", 3, 3, 6, 0]
  - [f-paused, paused, 1, 5, 10, 0]
- run: [groups, --node-group-auto-discovery, "clusterapi:valid=no"]
  jq: '[.groups[] | [.scaling, .min, .max, .obstacle]]'
  is:
  - [invalid, null, null, "its min-size 1 is above its max-size 0, which a missing one counts as"]
  - [invalid, null, null, its min-size 5 is above its max-size 2]
  - [invalid, null, null, its min-size "-1" is not a number of nodes]
  - [invalid, null, null, its max-size "1k" is not a number of nodes]
  - [invalid, null, null, its max-size " 5" is not a number of nodes]
- run: [groups]
  jq: '.groups[0] | [.scaling, .max, .addableGpus, .obstacle]'
  is: [blocked, 5, 0, the invalid bounds of MachineDeployment/prod/g-no-max stop the autoscaler]
- run: [check]
  exit: 3
  jq: '[.findings[] | [.code, .severity, .node]] | [length, unique]'
  is: [5, [[invalid-bounds, error, null]]]
- run: [check, --node-group-auto-discovery, "clusterapi:valid=yes"]
  exit: 0
  jq: .findings
  is: []
shared:
- &gpus {capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu, capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"}
- &good {namespace: prod, labels: {valid: "yes"}}
- &bad {namespace: prod, labels: {valid: "no"}}
- &md {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, spec: {clusterName: c, replicas: 1}}
items:
- {kind: Node, metadata: {name: control}}
- <<: *md
  metadata:
    <<: *good
    name: a-both
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
- <<: *md
  metadata:
    <<: *good
    name: b-no-min
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
- {<<: *md, metadata: {<<: *good, name: c-none, annotations: *gpus}}
- <<: *md
  metadata:
    <<: *good
    name: d-zeros
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "0"
- <<: *md
  metadata:
    <<: *good
    name: e-equal
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "3"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
  spec: {clusterName: c, replicas: 3}
- <<: *md
  metadata:
    <<: *good
    name: f-paused
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
      cluster.x-k8s.io/paused: ""
- <<: *md
  metadata:
    <<: *bad
    name: g-no-max
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
- <<: *md
  metadata:
    <<: *bad
    name: h-crossed
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "5"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
- <<: *md
  metadata:
    <<: *bad
    name: i-negative
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "-1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
- <<: *md
  metadata:
    <<: *bad
    name: j-suffix
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: 1k
- <<: *md
  metadata:
    <<: *bad
    name: k-blank
    annotations:
      <<: *gpus
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: " 5"
