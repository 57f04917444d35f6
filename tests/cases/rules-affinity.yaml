apiVersion: v1
kind: List
about: >-
  Affinity, anti-affinity and host ports. Zone east has e1 and e2 with 2 GPUs each, and a node without GPUs, on which
  data/db and ml/loner run. West has w1 with 5 GPUs, on which ml/web runs. The node "bare" has 1 GPU, and no zone.
  A pod of priority 10 that takes no GPU is nominated for e2.
shapes:
- &one [{name: c, resources: {limits: {nvidia.com/gpu: "1"}}}]
- &ready [{type: Ready, status: "True"}]
- &fitting '[.pods[0].verdict, .pods[0].cause, (.pods[0].nodes[] | select(.fits) | .name)]'
- &counted '[.count, .mayBeMore]'
files:
  one-a-zone.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml, labels: {app: x}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {matchLabels: {app: x}}}
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
  together.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml, labels: {app: x}}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {matchLabels: {app: x}}}
      containers: [{name: c, resources: {limits: {nvidia.com/gpu: 1}}}]
  host-network.yaml: |
    kind: Pod
    metadata: {name: x, namespace: ml}
    spec:
      hostNetwork: true
      containers: [{name: c, ports: [{containerPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}]
expect:
- {run: [why, near-db], jq: *fitting, is: [fits, late-scheduler, e1, e2]}
- {run: [why, near-db-of-own-namespace], jq: *fitting, is: [not-gpu, affinity]}
- {run: [why, near-db-by-name-label], jq: *fitting, is: [fits, late-scheduler, e1, e2]}
# The file has no Namespace, so their other labels are unknown.
- {run: [why, near-db-by-team], jq: *fitting, is: [unknown, unchecked]}
# One pod has to satisfy both terms.
- {run: [why, near-both], jq: *fitting, is: [not-gpu, affinity]}
- {run: [why, noisy], jq: *fitting, is: [fits, late-scheduler, bare, w1]}
- run: [why, noisy]
  jq: '.pods[0].nodes[] | select(.name == "e1") | .reasons'
  is: [the anti-affinity of ml/loner in zone=east keeps the pod away]
- {run: [why, apart-same-version], jq: *fitting, is: [fits, late-scheduler, bare, e1, e2]}
- {run: [why, apart-other-version], jq: *fitting, is: [fits, late-scheduler, bare, e1, e2, w1]}
# A nomination counts on its own node only, and only against pods that are not more urgent.
- {run: [why, shy], jq: *fitting, is: [fits, late-scheduler, bare, e1, w1]}
- {run: [why, shy-but-urgent], jq: *fitting, is: [fits, late-scheduler, bare, e1, e2, w1]}
- {run: [why, near-nominee], jq: *fitting, is: [not-gpu, affinity]}
- {run: [why, port-everywhere], jq: *fitting, is: [fits, late-scheduler, bare, e1, e2]}
- {run: [why, port-elsewhere], jq: *fitting, is: [fits, late-scheduler, bare, e1, e2, w1]}
- {run: [why, port-in-west], jq: .pods | map(.cause), is: [port]}
# One in each zone, and one on the node that is in none.
- {run: [fit, -f, one-a-zone.yaml], jq: *counted, is: [3, false]}
# The first may go to the east.
- {run: [fit, -f, together.yaml], jq: *counted, is: [4, true]}
- {run: [fit, -f, host-network.yaml], jq: *counted, is: [3, false]}
items:
- kind: Node
  metadata: {name: e1, labels: {zone: east, kubernetes.io/hostname: e1}}
  status: &two {capacity: {nvidia.com/gpu: "2", pods: "110"}, conditions: *ready}
- {kind: Node, metadata: {name: e2, labels: {zone: east, kubernetes.io/hostname: e2}}, status: *two}
- kind: Node
  metadata: {name: w1, labels: {zone: west, kubernetes.io/hostname: w1}}
  status: {capacity: {nvidia.com/gpu: "5", pods: "110"}, conditions: *ready}
- kind: Node
  metadata: {name: bare, labels: {kubernetes.io/hostname: bare}}
  status: {capacity: {nvidia.com/gpu: "1", pods: "110"}, conditions: *ready}
- {kind: Node, metadata: {name: cpu, labels: {zone: east}}, status: {capacity: {pods: "110"}, conditions: *ready}}
- {kind: Pod, metadata: {name: db, namespace: data, labels: {app: db}}, spec: {nodeName: cpu, containers: []}}
- kind: Pod
  metadata: {name: loner, namespace: ml, labels: {app: loner}}
  spec:
    nodeName: cpu
    containers: []
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: In, values: [noisy, loud]}]}}
- kind: Pod
  metadata: {name: web, namespace: ml, labels: {app: web, version: "1"}}
  spec:
    nodeName: w1
    initContainers: [{name: init, ports: [{containerPort: 81, hostPort: 81}]}]
    containers: [{name: c, ports: [{containerPort: 80, hostPort: 80, hostIP: 10.0.0.1}]}]
- kind: Pod
  metadata: {name: nominee, namespace: ml, labels: {app: nominee}}
  spec: {priority: 10, containers: []}
  status: {nominatedNodeName: e2}
- kind: Pod
  metadata: {name: near-db, namespace: ml}
  spec:
    containers: *one
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - &by-db {topologyKey: zone, labelSelector: {matchLabels: {app: db}}, namespaces: [data]}
- kind: Pod
  metadata: {name: near-db-of-own-namespace, namespace: ml}
  spec:
    containers: *one
    affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [&db {<<: *by-db, namespaces: []}]}}
- kind: Pod
  metadata: {name: near-db-by-name-label, namespace: ml}
  spec:
    containers: *one
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {<<: *db, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: data}}}
- kind: Pod
  metadata: {name: near-db-by-team, namespace: ml}
  spec:
    containers: *one
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: [{<<: *db, namespaceSelector: {matchLabels: {team: data}}}]
- kind: Pod
  metadata: {name: near-both, namespace: ml}
  spec:
    containers: *one
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - *by-db
        - {topologyKey: zone, labelSelector: {matchLabels: {app: loner}}}
- {kind: Pod, metadata: {name: noisy, namespace: ml, labels: {app: noisy}}, spec: {containers: *one}}
- kind: Pod
  metadata: {name: apart-same-version, namespace: ml, labels: {version: "1"}}
  spec: &apart
    containers: *one
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [version]}
- {kind: Pod, metadata: {name: apart-other-version, namespace: ml, labels: {version: "2"}}, spec: *apart}
- kind: Pod
  metadata: {name: shy, namespace: ml}
  spec: &shy
    containers: *one
    affinity:
      podAntiAffinity: &nominee
        requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: nominee}}}]
- {kind: Pod, metadata: {name: shy-but-urgent, namespace: ml}, spec: {<<: *shy, priority: 11}}
- {kind: Pod, metadata: {name: near-nominee, namespace: ml}, spec: {containers: *one, affinity: {podAffinity: *nominee}}}
- kind: Pod
  metadata: {name: port-everywhere, namespace: ml}
  spec:
    containers: &port [{name: c, ports: [{hostPort: 80}], resources: {limits: {nvidia.com/gpu: "1"}}}]
- {kind: Pod, metadata: {name: port-in-west, namespace: ml}, spec: {containers: *port, nodeSelector: {zone: west}}}
- kind: Pod
  metadata: {name: port-elsewhere, namespace: ml}
  spec:
    containers:
    - name: c
      ports: [{hostPort: 80, hostIP: 10.0.0.2}, {hostPort: 80, protocol: UDP}, {hostPort: 81}]
      resources: {limits: {nvidia.com/gpu: "1"}}
