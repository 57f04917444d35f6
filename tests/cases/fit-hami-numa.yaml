kind: List
about: >
  numa-bind keeps a container's cards on one NUMA node. Each card has one slot; GPUs 0 to 2 are on one NUMA node, and 3 to 5 on another.
  The node's lock is of the form before v2.4, which names no pod, and long expired.
expect:
- {run: [fit, -f, free.yaml], jq: .count, is: 3}
- {run: [fit, -f, bound.yaml], jq: .count, is: 2}
- {run: [check], jq: '[.findings[] | select(.code == "stale-lock").message | contains("locked since 2020-01-01")]', is: [true]}
files:
  free.yaml: |
    kind: Pod
    metadata: {name: p}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
  bound.yaml: |
    kind: Pod
    metadata: {name: p, annotations: {nvidia.com/numa-bind: "true"}}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
items:
- kind: Node
  metadata:
    name: n1
    annotations:
      hami.io/mutex.lock: "2020-01-01T00:00:00Z"
      hami.io/node-nvidia-register: "a,1,15360,100,T4,0,true:b,1,15360,100,T4,0,true:c,1,15360,100,T4,0,true:\
        d,1,15360,100,T4,1,true:e,1,15360,100,T4,1,true:f,1,15360,100,T4,1,true:"
  status: {capacity: &slots {nvidia.com/gpu: 6}, allocatable: *slots, conditions: [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: cpu-only, namespace: ml}, spec: {nodeName: n1, containers: [{name: main}]}}
