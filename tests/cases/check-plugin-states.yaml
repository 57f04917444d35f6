apiVersion: v1
kind: List
about: Device plugins that fail without a back-off, and the taints that a DaemonSet tolerates unasked.
expect:
- run: [check]
  exit: 3
  jq: '[.findings[] | [.code, .node, .message]]'
  is:
  - [plugin-unhealthy, exited, its container main has exited with status 2 after 1 restart]
  - [plugin-unhealthy, long-unready, it has not been ready for over 15 minutes]
  - [plugin-missing, cut-off, "DaemonSet kube-system/gpushare allows the node, and has no pod there"]
parts:
- &node {capacity: {aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1}, conditions: [{type: Ready, status: "True"}]}
- &plugin {namespace: kube-system, labels: &labels {component: gpushare-device-plugin}, creationTimestamp: "2020-01-01T00:00:00Z"}
items:
- {kind: DaemonSet, metadata: {name: gpushare, namespace: kube-system}, spec: {template: {metadata: {labels: *labels}, spec: {hostNetwork: true}}}}
- {kind: Node, metadata: {name: exited}, status: *node}
- {kind: Node, metadata: {name: long-unready}, status: *node}
- {kind: Node, metadata: {name: just-unready}, status: *node}
- kind: Node
  metadata: {name: cut-off}
  spec: {taints: [{key: node.kubernetes.io/network-unavailable, effect: NoSchedule}, {key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}
  status: *node
- kind: Pod
  metadata: {<<: *plugin, name: a}
  spec: {nodeName: exited}
  status: {phase: Running, containerStatuses: [{name: main, restartCount: 1, state: {terminated: {exitCode: 2}}}]}
- kind: Pod
  metadata: {<<: *plugin, name: b}
  spec: {nodeName: long-unready}
  status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
- kind: Pod
  metadata: {<<: *plugin, name: c}
  spec: {nodeName: just-unready}
  status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2999-01-01T00:00:00Z"}]}
- {kind: Pod, metadata: {<<: *plugin, name: for-no-node}}
