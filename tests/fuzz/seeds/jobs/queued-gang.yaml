kind: List
items:
- {kind: Node, metadata: {name: a}, status: {capacity: {nvidia.com/gpu: 4}, conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: q}, spec: {parent: q, capability: {nvidia.com/gpu: 8}}}
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: j}
  spec: {queue: q, tasks: [{replicas: 3, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}]}
