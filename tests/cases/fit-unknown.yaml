kind: List
about: >-
  No label tells the size of the node's two GPUs, and the file has no claims. The quota's status, which the API server
  enforces, lags its spec.
expect:
- {run: [fit, --memory, 40Gi], jq: '[.count, .nodesWithUnknownCount]', is: [null, 1]}
- {run: [fit, --gpus, "1"], jq: .count, is: 2}
- {run: [fit, --gpus, "1", -n, raised], jq: .count, is: 1}
- {run: [why, claiming], jq: '.pods[0] | [.verdict, .cause]', is: [unknown, unread]}
- {run: [fit, -f, claiming.yaml], jq: '[.requested, .count]', is: [1, null]}
files:
  claiming.yaml: |
    {kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}], resourceClaims: [{name: g, resourceClaimName: unread}]}}
items:
- {kind: Node, metadata: {name: n1}, status: {capacity: {nvidia.com/gpu: 2}, conditions: [{type: Ready, status: "True"}]}}
- {kind: Pod, metadata: {name: claiming}, spec: {containers: [{name: c}], resourceClaims: [{name: g, resourceClaimName: unread}]}}
- kind: ResourceQuota
  metadata: {name: gpus, namespace: raised}
  spec: {hard: {requests.nvidia.com/gpu: 2}}
  status: {hard: {requests.nvidia.com/gpu: 1}, used: {requests.nvidia.com/gpu: 0}}
