kind: List
about: What a node that does not exist yet would have, by annotations and infrastructure templates.
expect:
- run: [groups]
  jq: '[.groups[] | [(.name | split("/")[2]), .scaling, .gpusPerNode, .maxGpus, .addableGpus, .model]]'
  is:
  - [a-annotated, "on", 2, 10, 8, null]
  - [b-count-alone, "on", 1, 5, 5, null]
  - [c-no-cpu, no-capacity, 2, 10, 0, null]
  - [d-overruled, "on", 4, 20, 20, A100]
  - [e-zero-count, "on", 1, 5, 5, null]
  - [f-malformed, no-capacity, 1, 5, 0, null]
  - [g-dra, "on", 8, 40, 40, null]
  - [h-mig, "on", null, null, null, null]
  - [i-template-unseen, null, 2, 10, null, null]
  - [k-pool, "on", 3, 15, 15, null]
- run: [groups]
  jq: '[.warnings[] | select(contains("template"))]'
  is: ["MachineDeployment/prod/i-template-unseen is at zero and its infrastructure template is not in sight, so what it could add is unknown"]
- run: [groups, -l, cluster-api/accelerator=A100]
  jq: '[.groups[] | [.name, .nodeNames, .gpuCount]]'
  is: [[MachineDeployment/prod/d-overruled, [], 0]]
shared:
- &nvidia {capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu}
- &two {capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"}
- &five {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"}
- &sized {<<: *five, capacity.cluster-autoscaler.kubernetes.io/cpu: "16", capacity.cluster-autoscaler.kubernetes.io/memory: 128G}
- &md {kind: MachineDeployment, spec: &zero {clusterName: c, replicas: 0}}
- &old {<<: *zero, template: {spec: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: LabMachineTemplate, name: one}}}}
- &new {<<: *zero, template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LabMachineTemplate, name: one}}}}
items:
- {kind: Node, metadata: {name: control}}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: LabMachineTemplate
  metadata: {name: one, namespace: prod}
  status: {capacity: {cpu: "8", memory: 32Gi, nvidia.com/gpu: "1"}}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: LabMachinePool
  metadata: {name: k-pool, namespace: prod}
  status: {capacity: {cpu: "8", memory: 32Gi, amd.com/gpu: "3"}}
- {<<: *md, metadata: {name: a-annotated, namespace: prod, annotations: {<<: [*sized, *nvidia, *two]}}, spec: {clusterName: c, replicas: 1}}
- {<<: *md, metadata: {name: b-count-alone, namespace: prod, annotations: {<<: *five, capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"}}, spec: *old}
- {<<: *md, metadata: {name: c-no-cpu, namespace: prod, annotations: {<<: [*five, *nvidia, *two]}}}
- <<: *md
  metadata:
    name: d-overruled
    namespace: prod
    annotations: {<<: [*five, *nvidia], capacity.cluster-autoscaler.kubernetes.io/gpu-count: "4", capacity.cluster-autoscaler.kubernetes.io/labels: "stray,cluster-api/accelerator=A100"}
  spec: *new
- {<<: *md, metadata: {name: e-zero-count, namespace: prod, annotations: {<<: [*five, *nvidia], capacity.cluster-autoscaler.kubernetes.io/gpu-count: "0"}}, spec: *new}
- {<<: *md, metadata: {name: f-malformed, namespace: prod, annotations: {<<: *five, capacity.cluster-autoscaler.kubernetes.io/maxPods: 1k}}, spec: *new}
- {<<: *md, metadata: {name: g-dra, namespace: prod, annotations: {<<: *sized, capacity.cluster-autoscaler.kubernetes.io/dra-driver: gpu.nvidia.com, capacity.cluster-autoscaler.kubernetes.io/gpu-count: "8"}}}
- {<<: *md, metadata: {name: h-mig, namespace: prod, annotations: {<<: *sized, capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/mig-1g.5gb, capacity.cluster-autoscaler.kubernetes.io/gpu-count: "7"}}}
- <<: *md
  metadata: {name: i-template-unseen, namespace: prod, annotations: {<<: [*five, *nvidia, *two]}}
  spec: {<<: *zero, template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OtherMachineTemplate, name: one}}}}
- {<<: *md, metadata: {name: j-no-gpus, namespace: prod, annotations: *sized}}
- kind: MachinePool
  metadata: {name: k-pool, namespace: prod, annotations: *five}
  spec: {<<: *zero, template: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LabMachinePool, name: k-pool}}}}
