kind: List
about: 84 instances of each profile, and the number of cards that GKE cuts them from.
expect:
- run: []
  jq: '[.nodes[] | select(.gpuCount == 12) | .name]'
  is: [1g.10gb, 1g.18gb, 1g.23gb, 1g.5gb]
- run: []
  jq: '[.nodes[] | select(.gpuCount == 21) | .name]'
  is: [1g.20gb, 1g.24gb, 1g.24gb+gfx, 1g.24gb-me, 1g.35gb, 1g.45gb, 1g.47gb]
- run: []
  jq: '[.nodes[] | select(.gpuCount == 28) | .name]'
  is: [2g.10gb, 2g.20gb, 2g.35gb, 2g.45gb, 2g.47gb]
- run: []
  jq: '[.nodes[] | select(.gpuCount == 42) | .name]'
  is: [2g.48gb, 3g.20gb, 3g.40gb, 3g.71gb, 3g.90gb, 3g.93gb]
- run: []
  jq: '[.nodes[] | select(.gpuCount == 84) | .name]'
  is: [1g.24gb+me, 1g.24gb+me.all, 4g.20gb, 7g.80gb]
- run: []
  jq: '[.nodes[] | select(.gpuCount == null) | .name]'
  is: [1g.99gb]
status: &status {capacity: {nvidia.com/gpu: 84}, allocatable: {nvidia.com/gpu: 84}}
items:
- {kind: Node, metadata: {name: 1g.5gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.5gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.10gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.10gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.18gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.18gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.23gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.23gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.20gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.20gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.35gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.35gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.45gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.45gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.47gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.47gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.24gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.24gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.24gb+gfx, labels: {cloud.google.com/gke-gpu-partition-size: 1g.24gb+gfx}}, status: *status}
- {kind: Node, metadata: {name: 1g.24gb-me, labels: {cloud.google.com/gke-gpu-partition-size: 1g.24gb-me}}, status: *status}
- {kind: Node, metadata: {name: 2g.10gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.10gb}}, status: *status}
- {kind: Node, metadata: {name: 2g.20gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.20gb}}, status: *status}
- {kind: Node, metadata: {name: 2g.35gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.35gb}}, status: *status}
- {kind: Node, metadata: {name: 2g.45gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.45gb}}, status: *status}
- {kind: Node, metadata: {name: 2g.47gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.47gb}}, status: *status}
- {kind: Node, metadata: {name: 3g.20gb, labels: {cloud.google.com/gke-gpu-partition-size: 3g.20gb}}, status: *status}
- {kind: Node, metadata: {name: 3g.40gb, labels: {cloud.google.com/gke-gpu-partition-size: 3g.40gb}}, status: *status}
- {kind: Node, metadata: {name: 3g.71gb, labels: {cloud.google.com/gke-gpu-partition-size: 3g.71gb}}, status: *status}
- {kind: Node, metadata: {name: 3g.90gb, labels: {cloud.google.com/gke-gpu-partition-size: 3g.90gb}}, status: *status}
- {kind: Node, metadata: {name: 3g.93gb, labels: {cloud.google.com/gke-gpu-partition-size: 3g.93gb}}, status: *status}
- {kind: Node, metadata: {name: 2g.48gb, labels: {cloud.google.com/gke-gpu-partition-size: 2g.48gb}}, status: *status}
- {kind: Node, metadata: {name: 4g.20gb, labels: {cloud.google.com/gke-gpu-partition-size: 4g.20gb}}, status: *status}
- {kind: Node, metadata: {name: 7g.80gb, labels: {cloud.google.com/gke-gpu-partition-size: 7g.80gb}}, status: *status}
- {kind: Node, metadata: {name: 1g.24gb+me, labels: {cloud.google.com/gke-gpu-partition-size: 1g.24gb+me}}, status: *status}
- {kind: Node, metadata: {name: 1g.24gb+me.all, labels: {cloud.google.com/gke-gpu-partition-size: 1g.24gb+me.all}}, status: *status}
- {kind: Node, metadata: {name: 1g.99gb, labels: {cloud.google.com/gke-gpu-partition-size: 1g.99gb}}, status: *status}
