kind: List
about: Pods that kube-scheduler would bind and the kubelet would fail, and some that it has failed.
verdict: &verdict '.pods[] | [.verdict, .cause]'
count: &count '[.count, .mayBeMore]'
expect:
# Two containers may have one each: 8 slots make 4 pods.
- {run: [fit, -f, apart.yaml, -l, is=gke-time], jq: *count, is: [4, false]}
- {run: [fit, -f, two.yaml, -l, is=gke-time], jq: *count, is: [0, false], exit: 3}
- {run: [fit, -f, two.yaml, -l, is=gke-mps-one], jq: *count, is: [2, false]}
- {run: [fit, -f, two.yaml, -l, is=gke-mps-two], jq: *count, is: [0, false], exit: 3}
- {run: [fit, -f, two.yaml, -l, is=gke-mps-cut], jq: *count, is: [0, false], exit: 3}
# That depends on the plugin's failRequestsGreaterThanOne.
- {run: [fit, -f, two.yaml, -l, is=mps], jq: *count, is: [null, true], exit: 3}
- {run: [fit, -f, apart.yaml, -l, is=mps], jq: *count, is: [2, false]}
- {run: [why, ml/train-b], jq: *verdict, is: [not-gpu, rejected]}
- {run: [why, ml/old], jq: '.pods[] | [.cause, (.summary | test("OutOfnvidia.com/gpu"))]', is: [rejected, true]}
- {run: [why, ml/burst], jq: *verdict, is: [not-gpu, rejected]}
- run: [why, ml/job/train]
  jq: '.jobs[] | [.verdict, .cause, (.summary | test("train-b, was rejected by the kubelet of whole.*no healthy"))]'
  is: [not-gpu, rejected, true]
# A later pod of it was let in.
- {run: [jobs], jq: '[.jobs[] | select(.kind == "Job") | [.name, .cause]]', is: [[mended, unexplained], [train, rejected]]}
# They hold nothing, and wait for nothing.
- {run: [], jq: '[(.nodes[] | select(.name == "whole") | .allocatedSlots), .waiting[].name]', is: [1]}
- {run: [why], jq: '[.pods, [.jobs[].name]]', is: [[], [mended, train]]}
files:
  two.yaml: '{kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, resources: {limits: {nvidia.com/gpu: 2}}}]}}'
  apart.yaml: |
    kind: Pod
    metadata: {name: p}
    spec: {containers: [{name: a, resources: &one {limits: {nvidia.com/gpu: 1}}}, {name: b, resources: *one}]}
items:
- kind: Node
  metadata:
    name: gke-time
    labels: {is: gke-time, cloud.google.com/gke-gpu-sharing-strategy: time-sharing, cloud.google.com/gke-max-shared-clients-per-gpu: "4"}
  status: &eight {capacity: {pods: "110", nvidia.com/gpu: "8"}, conditions: &ready [{type: Ready, status: "True"}]}
- kind: Node
  metadata:
    name: gke-mps-one
    labels: {is: gke-mps-one, cloud.google.com/gke-gpu-sharing-strategy: mps, cloud.google.com/gke-max-shared-clients-per-gpu: "4"}
  status: &four {capacity: {pods: "110", nvidia.com/gpu: "4"}, conditions: *ready}
- kind: Node
  metadata:
    name: gke-mps-two
    labels: {is: gke-mps-two, cloud.google.com/gke-gpu-sharing-strategy: mps, cloud.google.com/gke-max-shared-clients-per-gpu: "4"}
  status: *eight
- kind: Node
  metadata:
    name: gke-mps-cut
    labels:
      is: gke-mps-cut
      cloud.google.com/gke-gpu-sharing-strategy: mps
      cloud.google.com/gke-max-shared-clients-per-gpu: "4"
      cloud.google.com/gke-gpu-partition-size: 3g.20gb
  status: *eight
- kind: Node
  metadata: {name: mps, labels: {is: mps, nvidia.com/gpu.count: "1", nvidia.com/gpu.replicas: "4", nvidia.com/gpu.sharing-strategy: mps}}
  status: *four
- {kind: Node, metadata: {name: whole}, status: *four}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: train, namespace: ml}
  spec: {template: &template {spec: {restartPolicy: Never, containers: &containers [{name: c, image: app, resources: {limits: {nvidia.com/gpu: "1"}}}]}}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: mended, namespace: ml}, spec: {parallelism: 2, template: *template}}
- kind: Pod
  metadata: {name: train-a, namespace: ml, creationTimestamp: "2026-01-05T08:00:00Z", ownerReferences: &train [{apiVersion: batch/v1, kind: Job, name: train, controller: true}]}
  spec: &bound {nodeName: whole, containers: *containers}
  status: &rejected {phase: Failed, reason: UnexpectedAdmissionError, message: "Pod was rejected: Allocate failed due to no healthy devices present"}
- kind: Pod
  metadata: {name: train-b, namespace: ml, creationTimestamp: "2026-01-05T08:01:00Z", ownerReferences: *train}
  spec: *bound
  status: *rejected
- kind: Pod
  metadata: {name: mended-a, namespace: ml, creationTimestamp: "2026-01-05T08:00:00Z", ownerReferences: &mended [{apiVersion: batch/v1, kind: Job, name: mended, controller: true}]}
  spec: *bound
  status: *rejected
- kind: Pod
  metadata: {name: mended-b, namespace: ml, creationTimestamp: "2026-01-05T08:01:00Z", ownerReferences: *mended}
  spec: *bound
  status: {phase: Running}
- kind: Pod
  metadata: {name: old, namespace: ml}
  spec: *bound
  status: {phase: Failed, reason: OutOfnvidia.com/gpu, message: "Pod Node didn't have enough resource: nvidia.com/gpu"}
- kind: Pod
  metadata: {name: burst, namespace: ml}
  spec: {nodeName: gke-mps-cut, containers: *containers}
  status: {phase: Pending, reason: ProviderFailed, message: The region has no such GPU.}
