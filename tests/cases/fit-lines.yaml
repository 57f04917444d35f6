apiVersion: v1
kind: List
about: >-
  Nodes that offer cards of different sizes under one name. The lines that fit prints have to keep a pod off those that
  would give it less, and let it onto those that are tainted as GPU nodes. tests/cluster/admission.bats pastes them.
filters:
- &lines '[.count, (.specs[] | .nodeNames, (.text | split("\n") | map(ltrimstr("  ")) | .[5:-1]))]'
expect:
- run: [fit, --memory, 60Gi, --scheme, whole]
  jq: *lines
  is: [1, [h100], ["nodeSelector:", "  nvidia.com/gpu.product: H100", "tolerations:", "- key: sku", "  value: gpu"]]
# One spec serves both sizes. The reserved node is large enough, and its taint is not ours to tolerate.
- run: [fit, --memory, 30Gi, --scheme, whole]
  jq: '[.count, (.specs[] | .nodeNames, .remark, (.text | [scan("- (?:A|H)100.*|key: [^,\n]*")]))]'
  is: [3, [a100, h100], null, ["key: nvidia.com/gpu.product", "- A100", "- H100", "key: nvidia.com/gpu", "key: sku"]]
# The sliced node has the T4's product, so it takes a second label. YAML would read its value as a number.
- run: [fit, --gpus, "1", -l, nvidia.com/gpu.product=T4]
  jq: '[.count, (.specs[0].text | scan("nvidia.com/gpu.replicas.*"))]'
  is: [2, 'nvidia.com/gpu.replicas: "1"']
# "8" would be 8 MiB on the other node, and no label tells them apart. 8192 fits nowhere else.
- run: [fit, --memory, 8Gi, --scheme, gpushare]
  jq: '[.specs[] | [.nodeNames, (.text | [scan("metadata.name|- in-.*")])]]'
  is: [[[in-gib], [metadata.name, "- in-gib"]], [[in-mib], []]]
- run: [fit, --memory, 8Gi, --scheme, dra]
  jq: '[.count, (.specs[0].text | split("---\n")[1])]'
  is:
  - 1
  - |
    spec:
      containers:
      - resources:
          claims:
          - name: gpu
      resourceClaims:
      - name: gpu
        resourceClaimTemplateName: gpu
      tolerations:
      - key: nvidia.com/gpu
        operator: Exists
- {run: [fit, --memory, 1Gi, --scheme, dra], jq: .count, is: 2}
- {run: [fit, --memory, 1Gi, --scheme, dra, -n, rationed], jq: .count, is: 1}
items:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: devices, namespace: rationed}
  spec: {hard: {gpu.nvidia.com.deviceclass.resource.k8s.io/devices: "1"}}
- apiVersion: v1
  kind: Node
  metadata: {name: t4, labels: {nvidia.com/gpu.product: T4, nvidia.com/gpu.memory: "15360", nvidia.com/gpu.replicas: "1"}}
  status: &two {capacity: {pods: "9", nvidia.com/gpu: "2"}, conditions: &ready [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Node
  metadata:
    name: sliced
    labels: {nvidia.com/gpu.product: T4, nvidia.com/gpu.memory: "15360", nvidia.com/gpu.replicas: "2", nvidia.com/gpu.count: "1",
             nvidia.com/gpu.sharing-strategy: time-slicing}
  status: *two
- apiVersion: v1
  kind: Node
  metadata: {name: a100, labels: &a100 {nvidia.com/gpu.product: A100, nvidia.com/gpu.memory: "40960", nvidia.com/gpu.replicas: "1"}}
  spec: &tainted {taints: [{key: nvidia.com/gpu, effect: NoSchedule}, {key: nvidia.com/gpu, effect: NoExecute}]}
  status: *two
- apiVersion: v1
  kind: Node
  metadata: {name: reserved, labels: *a100}
  spec: {taints: [{key: team, value: vision, effect: NoSchedule}]}
  status: *two
- apiVersion: v1
  kind: Node
  metadata: {name: h100, labels: {nvidia.com/gpu.product: H100, nvidia.com/gpu.memory: "81920", nvidia.com/gpu.replicas: "1"}}
  spec: {taints: [{key: sku, value: gpu, effect: NoSchedule}]}
  status: {capacity: {pods: "9", nvidia.com/gpu: "1"}, conditions: *ready}
- apiVersion: v1
  kind: Node
  metadata: {name: in-gib}
  status: {capacity: {pods: "9", aliyun.com/gpu-mem: "16", aliyun.com/gpu-count: "1"}, conditions: *ready}
- apiVersion: v1
  kind: Node
  metadata: {name: in-mib}
  status: {capacity: {pods: "9", aliyun.com/gpu-mem: "16384", aliyun.com/gpu-count: "1"}, conditions: *ready}
- apiVersion: v1
  kind: Node
  metadata: {name: claimed}
  spec: *tainted
  status: {capacity: {pods: "9"}, conditions: *ready}
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: gpu.nvidia.com}
  spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: claimed}
  spec:
    driver: gpu.nvidia.com
    nodeName: claimed
    pool: {name: claimed, generation: 1, resourceSliceCount: 1}
    devices:
    - {name: gpu-0, attributes: {type: {string: gpu}}, capacity: {memory: {value: 4Gi}}}
    - {name: gpu-1, attributes: {type: {string: gpu}}, capacity: {memory: {value: 24Gi}}}
- apiVersion: v1
  kind: Pod
  metadata: {name: cpu-only, namespace: web}
  spec: {nodeName: t4, containers: [{name: main, image: app}]}
