apiVersion: v1
kind: List
about: >-
  A move is judged as fit would judge the same pod. Nodes a, b and c each have one card of 16 GiB, of
  which a pod holds 8, and a pod waits for 12 on each. Each of the three could move in with another. The
  pod on a has a persistent volume and the one on b an anti-affinity, and neither rule is evaluated.
shapes:
- &status {capacity: {aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1, pods: 110}, conditions: [{type: Ready, status: "True"}]}
- &first-card {ALIYUN_COM_GPU_MEM_IDX: "0"}
- &eight [{name: c, resources: {limits: {aliyun.com/gpu-mem: 8}}}]
- &twelve [{name: c, resources: {limits: {aliyun.com/gpu-mem: 12}}}]
- &move ".pods[0] | [(.makeRoom[] | .name, .fitsElsewhere, .newNode), .notChecked]"
expect:
- run: [why, for-a]
  jq: *move
  is: [with-volume, null, null, []]
- run: [why, for-b]
  jq: *move
  is: [apart, true, a, []]
- run: [why, for-c]
  jq: *move
  is: [free, true, a, []]
items:
- {kind: Node, metadata: {name: a, labels: {name: a}}, status: *status}
- {kind: Node, metadata: {name: b, labels: {name: b}}, status: *status}
- {kind: Node, metadata: {name: c, labels: {name: c}}, status: *status}
- kind: Pod
  metadata: {name: with-volume, namespace: ml, annotations: *first-card}
  spec: {nodeName: a, containers: *eight, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
- kind: Pod
  metadata: {name: apart, namespace: ml, annotations: *first-card}
  spec:
    nodeName: b
    containers: *eight
    affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: name}]}}
- {kind: Pod, metadata: {name: free, namespace: ml, annotations: *first-card}, spec: {nodeName: c, containers: *eight}}
- {kind: Pod, metadata: {name: for-a, namespace: ml}, spec: {nodeSelector: {name: a}, containers: *twelve}}
- {kind: Pod, metadata: {name: for-b, namespace: ml}, spec: {nodeSelector: {name: b}, containers: *twelve}}
- {kind: Pod, metadata: {name: for-c, namespace: ml}, spec: {nodeSelector: {name: c}, containers: *twelve}}
