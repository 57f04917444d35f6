kind: List
about: A node with any provider's GPU label and no GPU is listed, as not ready.
expect:
- run: []
  jq: '[.nodes[] | [.scheme, .ready, .gpuCount]] | [length, unique]'
  is: [23, [[null, false, null]]]
- run: []
  jq: '[.warnings[] | select(endswith("and offers no GPU"))] | length'
  is: 23
- run: []
  jq: '[.nodes[].name | select(startswith("n") | not)]'
  is: []
status: &ready {conditions: [{type: Ready, status: "True"}]}
items:
- {kind: Node, metadata: {name: n1, labels: {cloud.google.com/gke-accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n2, labels: {k8s.amazonaws.com/accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n3, labels: {kubernetes.azure.com/accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n4, labels: {accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n5, labels: {aliyun.accelerator/nvidia_name: t4}}, status: *ready}
- {kind: Node, metadata: {name: n6, labels: {cluster-api/accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n7, labels: {cloud.tencent.com/tke-accelerator: t4}}, status: *ready}
- {kind: Node, metadata: {name: n8, labels: {baidu/nvidia_name: t4}}, status: *ready}
- {kind: Node, metadata: {name: n9, labels: {cloud.digitalocean.com/gpu-node: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n10, labels: {hcloud/gpu-node: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n11, labels: {magnum.openstack.org/gpu: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n12, labels: {node.kubernetes.ovhcloud.com/gpu: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n13, labels: {k8s.scw.cloud/gpu: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n14, labels: {civo.com/gpu-node: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n15, labels: {bke.bizflycloud.vn/gpu-node: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n16, labels: {cloud.brightbox.com/gpu-node: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n17, labels: {cherryservers.com/gpu: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n18, labels: {karpenter.k8s.aws/instance-gpu-name: t4}}, status: *ready}
- {kind: Node, metadata: {name: n19, labels: {nvidia.com/gpu.present: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n20, labels: {nvidia.com/gpu.product: t4}}, status: *ready}
- {kind: Node, metadata: {name: n21, labels: {feature.node.kubernetes.io/pci-10de.present: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n22, labels: {feature.node.kubernetes.io/pci-0300_10de.present: "true"}}, status: *ready}
- {kind: Node, metadata: {name: n23, labels: {feature.node.kubernetes.io/pci-0302_10de.present: "true"}}, status: *ready}
- {kind: Node, metadata: {name: denied, labels: {nvidia.com/gpu.present: "false"}}, status: *ready}
- {kind: Node, metadata: {name: plain}, status: *ready}
- {kind: Pod, metadata: {name: web}, spec: {nodeName: plain}}
