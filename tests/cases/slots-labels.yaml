kind: List
about: What the labels of vendors and providers tell, and nodes that show fewer GPUs than they have.
row: &row '.nodes[] | [.scheme, .ready, .model, .gpuCount, .totalMiB, .totalSlots, .allocatedSlots]'
expect:
- {run: [--, amd-old], jq: *row, is: [whole, true, Radeon-RX-580, 2, 16384, 2, 0]}
- {run: [--, amd-eks], jq: *row, is: [whole, true, RADEON-PRO-V520, 2, 16384, 2, 0]}
# CPX cuts an MI355 in eight, which only the count of PCI ids tells.
- {run: [--, amd-eighths], jq: *row, is: [whole, true, Instinct-MI355-OAM, 2, null, 16, 0]}
- {run: [--, amd-down], jq: *row, is: [null, false, Instinct-MI210, null, null, null, null]}
- {run: [--, amd-cpx-lost], jq: *row, is: [whole, true, MI300X, 7, null, 56, 0]}
# Some of its cards are cut, and no label says how.
- {run: [--, amd-uneven], jq: *row, is: [whole, true, null, 8, null, 29, 0]}
- {run: [--, intel-numbered], jq: *row, is: [time-slicing, true, null, 2, null, 20, 0]}
- {run: [--, tainted], jq: *row, is: [whole, true, null, null, null, null, 0]}
- {run: [--, aks], jq: *row, is: [whole, true, A100, 2, null, 2, 0]}
# Its integrated GPU is not on offer: 20 slots do not divide by 3.
- {run: [--, intel-flex], jq: *row, is: [time-slicing, true, Flex-140, 2, null, 20, 0]}
- {run: [--, intel-both], jq: *row, is: [time-slicing, true, null, 2, null, 6, 0]}
- {run: [--, virtual], jq: *row, is: [whole, true, null, null, null, null, 0]}
- {run: [--, eklet], jq: *row, is: [whole, true, null, null, null, null, 0]}
# Pods keep their cards when the plugin goes.
- {run: [--, labelled], jq: *row, is: [null, false, L4, null, null, null, 1]}
- {run: [--, zeroed], jq: *row, is: [null, false, null, null, null, null, 2]}
- {run: [nodes], jq: '[.nodes[] | .name as $node | .unplaced[] | [$node, .name]]', is: [[labelled, a], [zeroed, b]]}
- run: [check]
  jq: '[.findings[] | select(.code == "gpu-count-mismatch") | [.node, .message]]'
  is:
  - [amd-cpx-lost, "its labels promise 64 of amd.com/gpu, and it has only 56"]
  - [amd-lost, "its labels promise 4 of amd.com/gpu, and it has only 3"]
  - [lost, "its labels promise 8 of nvidia.com/gpu, and it has only 7"]
  - [lost-early, "its labels count 4 GPUs, and it offers only 3"]
  - [lost-mig, "its labels promise 14 of nvidia.com/mig-1g.5gb, and it has only 7"]
  - [lost-shared, "its labels promise 8 of nvidia.com/gpu, and it has only 6"]
  - [not-shared, "its labels promise 8 of nvidia.com/gpu, and it has only 2"]
- run: [check]
  jq: '[.findings[] | select(.code == "gpu-not-ready") | [.node, (.advice | test("MIG manager"))]]'
  is: [[amd-down, false], [igpu-up, false], [labelled, true], [zeroed, false]]
- {run: [nodes], jq: '[.nodes[].name | select(. == "no-gpu" or . == "aks")]', is: [aks]}
# Of cards of unknown size, none that is taken or cordoned takes the pod. MPS sets a part of each aside.
- {run: [fit, --memory, 8Gi, --gpus, "3", -l, karpenter.azure.com/sku-gpu-count=2], jq: '[.count, .mayBeMore]', is: [0, false], exit: 3}
- {run: [fit, --memory, 8Gi, -l, is=cordoned], jq: '[.count, .mayBeMore]', is: [0, false], exit: 3}
- {run: [fit, --memory, 2Gi, -l, is=gke-mps], jq: '[.count, .mayBeMore]', is: [null, true], exit: 3}
- {run: [fit, --gpus, "1", -l, type=virtual-kubelet], jq: '[.count, .mayBeMore]', is: [null, true], exit: 3}
items:
- kind: Node
  metadata:
    name: amd-old
    labels: {beta.amd.com/gpu.product-name.Radeon_RX_580: "2", beta.amd.com/gpu.vram.8G: "2", beta.amd.com/gpu.device-id.67df: "2"}
  status: {capacity: {pods: "110", amd.com/gpu: "2"}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: amd-eks
    labels:
      eks.amazonaws.com/instance-gpu-manufacturer: amd
      eks.amazonaws.com/instance-gpu-name: radeon-pro-v520
      eks.amazonaws.com/instance-gpu-count: "2"
      eks.amazonaws.com/instance-gpu-memory: "8192"
  status: {capacity: {pods: "110", amd.com/gpu: "2"}, conditions: *ready}
- kind: Node
  metadata:
    name: amd-eighths
    labels: {amd.com/gpu.product-name: AMD_Instinct_MI355_OAM, amd.com/gpu.vram: 36G, beta.amd.com/gpu.device-id.75a3: "2"}
  status: {capacity: {pods: "110", amd.com/cpx_nps2: "16"}, conditions: *ready}
- kind: Node
  metadata: {name: amd-lost, labels: {beta.amd.com/gpu.device-id.740f: "4"}}
  status: {capacity: {pods: "110", amd.com/gpu: "3"}, conditions: *ready}
- kind: Node
  metadata: {name: amd-down, labels: {amd.com/gpu.product-name: AMD_Instinct_MI210}}
  status: {capacity: {pods: "110"}, conditions: *ready}
- kind: Node
  metadata: {name: aks, labels: {karpenter.azure.com/sku-gpu-name: A100, karpenter.azure.com/sku-gpu-count: "2"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "2"}, conditions: *ready}
- kind: Node
  metadata:
    name: intel-flex
    labels:
      gpu.intel.com/product: Flex_140
      gpu.intel.com/device.count: "2"
      gpu.intel.com/device-id.0380-56c1.count: "2"
      gpu.intel.com/device-id.0300-46a6.count: "1"
  status: {capacity: {pods: "110", gpu.intel.com/i915: "20"}, conditions: *ready}
- kind: Node
  metadata: {name: intel-both, labels: {gpu.intel.com/device-id.0380-56c0.count: "1", gpu.intel.com/device-id.0300-46a6.count: "1"}}
  status: {capacity: {pods: "110", gpu.intel.com/i915: "6"}, conditions: *ready}
- kind: Node
  metadata: {name: virtual, labels: {type: virtual-kubelet}}
  status: {capacity: {pods: 5k, nvidia.com/gpu: 10k}, conditions: *ready}
- kind: Node
  metadata: {name: eklet, labels: {node.kubernetes.io/instance-type: eklet}}
  status: {capacity: {pods: 5k, nvidia.com/gpu: "500"}, conditions: *ready}
- kind: Node
  metadata: {name: lost, labels: {nvidia.com/gpu.count: "8"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "7"}, conditions: *ready}
- kind: Node
  metadata: {name: lost-early, labels: {nvidia.com/gpu.count: "3", eks.amazonaws.com/instance-gpu-count: "4"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "3"}, conditions: *ready}
- kind: Node
  metadata: {name: lost-shared, labels: {nvidia.com/gpu.count: "4", nvidia.com/gpu.replicas: "2"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "6"}, conditions: *ready}
- kind: Node
  metadata: {name: labelled, labels: {nvidia.com/gpu.product: NVIDIA-L4, nvidia.com/mig.config.state: failed}}
  status: {capacity: {pods: "110"}, conditions: *ready}
- kind: Node
  metadata: {name: zeroed}
  status: {capacity: {pods: "110", nvidia.com/gpu: "0"}, conditions: *ready}
- kind: Node
  metadata: {name: amd-cpx-lost, labels: {amd.com/gpu.product-name: MI300X, amd.com/compute-memory-partition: cpx_nps1, beta.amd.com/gpu.device-id.74a1: "8"}}
  status: {capacity: {pods: "110", amd.com/gpu: "56"}, conditions: *ready}
- kind: Node
  metadata: {name: amd-uneven, labels: {beta.amd.com/gpu.device-id.74a1: "8"}}
  status: {capacity: {pods: "110", amd.com/gpu: "29"}, conditions: *ready}
- kind: Node
  metadata: {name: intel-numbered, labels: {gpu.intel.com/gpu-numbers: "0.1"}}
  status: {capacity: {pods: "110", gpu.intel.com/i915: "20"}, conditions: *ready}
- kind: Node
  metadata: {name: tainted, labels: {}}
  spec: {taints: [{key: virtual-kubelet.io/provider, value: azure, effect: NoSchedule}]}
  status: {capacity: {pods: "110", nvidia.com/gpu: "100"}, conditions: *ready}
- kind: Node
  metadata: {name: lost-mig, labels: {nvidia.com/mig-1g.5gb.count: "14"}}
  status: {capacity: {pods: "110", nvidia.com/mig-1g.5gb: "7"}, conditions: *ready}
- kind: Node
  metadata: {name: not-shared, labels: {nvidia.com/gpu.count: "2", nvidia.com/gpu.replicas: "4"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: half-shared, labels: {nvidia.com/gpu.count: "2", nvidia.com/gpu.replicas: "4"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "5"}, conditions: *ready}
- kind: Node
  metadata: {name: igpu-up, labels: {nvidia.com/gpu.product: L4}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "0", gpu.intel.com/i915: "1"}, conditions: *ready}
- kind: Node
  metadata: {name: no-gpu, labels: {karpenter.azure.com/sku-gpu-name: "", accelerator: none}}
  status: {capacity: {pods: "110", cpu: "4"}, conditions: *ready}
- kind: Node
  metadata: {name: unsized-cordoned, labels: {is: cordoned}}
  spec: {unschedulable: true}
  status: {capacity: {pods: "110", nvidia.com/gpu: "2"}, conditions: *ready}
- kind: Node
  metadata: {name: unsized-mps, labels: {is: gke-mps, cloud.google.com/gke-gpu-sharing-strategy: mps, cloud.google.com/gke-max-shared-clients-per-gpu: "4"}}
  status: {capacity: {pods: "110", nvidia.com/gpu: "4"}, conditions: *ready}
- kind: Pod
  metadata: {name: a, namespace: ml}
  spec: {nodeName: labelled, containers: [{name: c, resources: {limits: {nvidia.com/gpu: "1"}}}]}
- kind: Pod
  metadata: {name: b, namespace: ml}
  spec: {nodeName: zeroed, containers: [{name: c, resources: {limits: {nvidia.com/gpu: "2"}}}]}
