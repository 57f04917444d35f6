kind: List
about: Each platform's label makes a group, whose nodes are counted by state.
expect:
- run: [groups]
  jq: '[.groups[] | [.name, .source]]'
  is: [[a, gke], [b, eks], [c, eks], [d, aks], [e, aks], [f, ack], [g, ack], [h, karpenter], [i, karpenter], [j, kops], [k, hetzner]]
- run: [groups]
  jq: '.groups[0] | [.model, .readyNodes, .startingNodes, .nodesWaitingForGpus, .unreadyNodes, .deletingNodes]'
  is: [L4, 2, 1, 1, 3, 1]
- run: [groups]
  jq: '.groups[0] | [.gpuCount, .gpusPerNode, .totalSlots, .allocatedSlots, .totalMiB]'
  is: [10, 2, 10, 1, null]
- run: [groups]
  jq: '.groups[7] | [.nodeNames, .gpuCount, .gpusPerNode, .totalMiB, .allocatedMiB]'
  is: [[h1, h2], 3, null, 49152, 4096]
- run: [groups, -l, size=small]
  jq: '[.groups[] | [.name, .gpuCount]]'
  is: [[h, 3]]
- run: [groups, --scheme, gpushare]
  jq: '[.groups[].name]'
  is: [h]
shared:
- &ready [{type: Ready, status: "True"}]
- &gpus {capacity: {nvidia.com/gpu: 2}, conditions: *ready}
- &a {cloud.google.com/gke-nodepool: a, cloud.google.com/gke-accelerator: nvidia-l4}
items:
- {kind: Node, metadata: {name: a-ready, labels: *a}, status: *gpus}
- {kind: Node, metadata: {name: a-cordoned, labels: *a}, spec: {unschedulable: true}, status: *gpus}
- {kind: Node, metadata: {name: a-young, labels: *a, creationTimestamp: "2999-01-01T00:00:00Z"}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: a-no-gpu, labels: *a}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: a-down, labels: *a}, status: {conditions: [{type: Ready, status: "False"}]}}
- kind: Node
  metadata: {name: a-disk, labels: *a}
  status: {<<: *gpus, conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}
- kind: Node
  metadata: {name: a-tainted, labels: *a}
  spec: {taints: [{key: startup-taint.cluster-autoscaler.kubernetes.io/driver, effect: NoSchedule}]}
  status: *gpus
- {kind: Node, metadata: {name: a-going, labels: *a}, spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule}]}, status: *gpus}
- {kind: Node, metadata: {name: b1, labels: {eks.amazonaws.com/nodegroup: b}}, status: *gpus}
- {kind: Node, metadata: {name: c1, labels: {alpha.eksctl.io/nodegroup-name: c}}, status: *gpus}
- {kind: Node, metadata: {name: d1, labels: {kubernetes.azure.com/agentpool: d}}, status: *gpus}
- {kind: Node, metadata: {name: e1, labels: {agentpool: e}}, status: *gpus}
- {kind: Node, metadata: {name: f1, labels: {node.alibabacloud.com/nodepool-id: f}}, status: *gpus}
- {kind: Node, metadata: {name: g1, labels: {alibabacloud.com/nodepool-id: g}}, status: *gpus}
- kind: Node
  metadata: {name: h1, labels: {karpenter.sh/nodepool: h, agentpool: d, size: small}}
  status: {capacity: {aliyun.com/gpu-mem: 16, aliyun.com/gpu-count: 1}, conditions: *ready}
- kind: Node
  metadata: {name: h2, labels: {karpenter.sh/nodepool: h}}
  status: {capacity: {aliyun.com/gpu-mem: 32, aliyun.com/gpu-count: 2}, conditions: *ready}
- {kind: Node, metadata: {name: i1, labels: {karpenter.sh/provisioner-name: i}}, status: *gpus}
- {kind: Node, metadata: {name: j1, labels: {kops.k8s.io/instancegroup: j}}, status: *gpus}
- {kind: Node, metadata: {name: k1, labels: {hcloud/node-group: k}}, status: *gpus}
- {kind: Node, metadata: {name: no-gpus, labels: {agentpool: system}}, status: {conditions: *ready}}
- {kind: Node, metadata: {name: no-pool}, status: *gpus}
- {kind: Pod, metadata: {name: whole}, spec: {nodeName: a-ready, containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]}}
- kind: Pod
  metadata: {name: part, annotations: {ALIYUN_COM_GPU_MEM_IDX: "0", ALIYUN_COM_GPU_MEM_POD: "4"}}
  spec: {nodeName: h2, containers: [{name: c, resources: {limits: {aliyun.com/gpu-mem: 4}}}]}
