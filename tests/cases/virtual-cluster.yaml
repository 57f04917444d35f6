kind: List
about: A virtual cluster's stand-in nodes show no GPU, whatever runs on them. The host cluster has more of them.
expect:
- run: []
  jq: '[.nodes[] | [.name, .scheme, .ready, .gpuCount, .freeMiB, [(.gpus[].pods[], .unplaced[]).name]]]'
  is: [[host-1, null, true, null, null, [train]]]
- {run: [pods], jq: '[.nodes[].unplaced[].allocatedSlots]', is: [2]}
- {run: [check], jq: '[.findings[] | [.code, .severity, .node]]', is: [[hidden-gpus, warning, host-1]]}
- {run: [why, ml/next], jq: '.pods[] | [.verdict, .cause]', is: [unknown, unread]}
- {run: [why, ml/next, -n, ml], jq: '[.jobs[].verdict]', is: [unknown]}
- {run: [fit, --gpus, "1"], jq: '[.count, .mayBeMore]', is: [null, true], exit: 3}
items:
- kind: Node
  metadata: {name: host-1, labels: &fake {vcluster.loft.sh/fake-node: "true"}}
  status: &status {capacity: {cpu: "16", memory: 32Gi, pods: "110"}, conditions: [{type: Ready, status: "True"}]}
- {kind: Node, metadata: {name: host-2, labels: *fake}, status: *status}
- kind: Pod
  metadata: {name: train, namespace: ml}
  spec: {nodeName: host-1, containers: [{name: c, resources: {limits: {nvidia.com/gpu: "2"}}}]}
- kind: Pod
  metadata: {name: next, namespace: ml}
  spec: {containers: [{name: c, resources: {limits: {nvidia.com/gpu: "8"}}}]}
