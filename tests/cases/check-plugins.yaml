kind: List
about: Device plugins that are missing or failing, their settings, and look-alikes that are neither.
expect:
- run: [check]
  exit: 3
  jq: '[.findings[] | select(.code == "plugin-unhealthy") | [.node, .pod, .message]]'
  is:
  - [hami, gpu/hami-a, "its container vgpu-monitor is in CrashLoopBackOff after 12 restarts; it last exited with status 137 (OOMKilled)"]
  - [never-up, kube-system/share-c, its container gpushare is in ImagePullBackOff]
  - [stuck, kube-system/nvidia-b, "it is over 15 minutes old, and has not started"]
- run: [check]
  jq: '[.findings[] | select(.code == "plugin-missing") | {(.node): .message}] | add'
  is:
    allowed: DaemonSet kube-system/gpushare allows the node, and has no pod there
    crowded: "its pod kube-system/share-d waits to be scheduled: Too many pods."
    tainted: "DaemonSet kube-system/gpushare passes the node over: its taint team=a:NoSchedule is not tolerated"
    unlabelled: "DaemonSet kube-system/gpushare passes the node over: it lacks the label gpushare=true of the node selector"
    volcano: the cluster has no DaemonSet of the Volcano device plugin
    other-plugin: DaemonSet kube-system/gpushare allows the node, and has no pod there
- run: [check, host-service]
  exit: 0
  jq: '[.findings, .notChecked[-1]]'
  is: [[], "node host-service: no pod of a known device plugin is in sight"]
- run: [check, sound, hami]
  jq: '[.plugins[] | [.name, .owner, .nodeNames, (.settings | from_entries)]]'
  is:
  - - HAMi
    - gpu/hami-device-plugin
    - [hami]
    - {mig-strategy: none, device-split-count: "4", device-memory-scaling: "1.5", device-cores-scaling: null, disable-core-limit: "false"}
  - [gpushare, kube-system/share-a, [sound], {memory-unit: GiB, health-check: "true", mps: null, query-kubelet: "false"}]
# The pod whose command has the secret is shown, and the secret is not.
- {run: [check], jq: 'tojson | [contains("kube-system/share-a"), contains("s3cret")]', is: [true, false]}
- {run: [check, -n, ml], jq: '[.findings[] | select(.code == "plugin-unhealthy")] | length', is: 3}
- {run: [check, --scheme, hami], jq: '[.findings[].node, .plugins[].name]', is: [hami, HAMi]}
- {run: [check, -l, gpushare], jq: '[.findings[].node] | unique', is: [allowed, crowded, never-up, other-plugin, tainted]}
- {run: [check, never-up], exit: 3, jq: '[.findings[].code]', is: [plugin-unhealthy]}
- {run: [nodes, sound], jq: .totals.totalMiB, is: 30720}
parts:
- &ready {conditions: [{type: Ready, status: "True"}]}
- &shared {<<: *ready, capacity: {aliyun.com/gpu-mem: 30, aliyun.com/gpu-count: 2}}
- &whole {<<: *ready, capacity: {nvidia.com/gpu: 1}}
- &selected {gpushare: "true"}
- &share {namespace: kube-system, labels: &share-labels {component: gpushare-device-plugin}}
- &nvidia {namespace: kube-system, labels: &nvidia-labels {app.kubernetes.io/name: nvidia-device-plugin}}
- &running {phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 3}]}
- &crashing {phase: Running, containerStatuses: [{name: main, state: {waiting: {reason: CrashLoopBackOff}}}]}
items:
- kind: DaemonSet
  metadata: {name: gpushare, namespace: kube-system}
  spec: {template: {metadata: {labels: *share-labels}, spec: {nodeSelector: *selected}}}
- {kind: DaemonSet, metadata: {name: nvidia, namespace: kube-system}, spec: {template: {metadata: {labels: *nvidia-labels}}}}
- {kind: DaemonSet, metadata: {name: logs, namespace: kube-system}, spec: {template: {metadata: {labels: {app: logs}}}}}
- kind: ConfigMap
  metadata: {name: hami-scheduler-device, namespace: gpu}
  data: {device-config.yaml: "nvidia: {deviceSplitCount: 10, deviceMemoryScaling: 1.5}"}

- {kind: Node, metadata: {name: sound, labels: *selected}, status: *shared}
- kind: Pod
  metadata: {<<: *share, name: share-a}
  spec:
    nodeName: sound
    containers:
    - {name: main, command: [plugin, --token=s3cret, -memory-unit, GiB], args: [--health-check, --query-kubelet=false]}
  status: *running

- {kind: Node, metadata: {name: unlabelled}, status: *shared}
- {kind: Node, metadata: {name: tainted, labels: *selected}, spec: {taints: [{key: team, value: a, effect: NoSchedule}]}, status: *shared}
- kind: Node
  metadata: {name: allowed, labels: *selected}
  spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
  status: *shared
- {kind: Node, metadata: {name: crowded, labels: *selected}, status: *shared}
- kind: Pod
  metadata: {<<: *share, name: share-d}
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [crowded]}]}]
  status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", message: Too many pods.}]}
- {kind: Node, metadata: {name: volcano, annotations: {volcano.sh/node-vgpu-register: "GPU-b,10,23028,A10,true:"}}, status: *ready}
- {kind: Node, metadata: {name: other-plugin, labels: *selected}, status: {<<: *ready, capacity: {aliyun.com/gpu-count: 2}}}
- {kind: Pod, metadata: {<<: *nvidia, name: nvidia-c}, spec: {nodeName: other-plugin}, status: *running}

- kind: Node
  metadata: {name: hami, annotations: {hami.io/node-nvidia-register: "GPU-a,4,15360,100,T4,0,true:"}}
  status: {<<: *ready, capacity: {nvidia.com/gpu: 4}}
- kind: Pod
  metadata:
    name: hami-a
    namespace: gpu
    labels: {app.kubernetes.io/component: hami-device-plugin}
    ownerReferences: [{kind: DaemonSet, name: hami-device-plugin}]
  spec:
    nodeName: hami
    containers: [{name: device-plugin, command: [plugin, --mig-strategy=none, --disable-core-limit=false, --device-split-count=4]}]
  status:
    phase: Running
    containerStatuses:
    - {name: device-plugin, ready: true}
    - name: vgpu-monitor
      restartCount: 12
      state: {waiting: {reason: CrashLoopBackOff}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled}}

# Its plugin has never run, so only the pod's selector tells that it has GPUs.
- {kind: Node, metadata: {name: never-up, labels: *selected}, status: *ready}
- kind: Pod
  metadata: {<<: *share, name: share-c}
  spec: {nodeName: never-up, nodeSelector: *selected}
  status: {phase: Pending, containerStatuses: [{name: gpushare, state: {waiting: {reason: ImagePullBackOff}}}]}
- {kind: Node, metadata: {name: stuck}, status: *whole}
- {kind: Pod, metadata: {<<: *nvidia, name: nvidia-b, creationTimestamp: "2020-01-01T00:00:00Z"}, spec: {nodeName: stuck}, status: {phase: Pending}}

- {kind: Node, metadata: {name: cpu}, status: *ready}
- {kind: Pod, metadata: {<<: *nvidia, name: nvidia-a}, spec: {nodeName: cpu, nodeSelector: {kubernetes.io/os: linux}}, status: *crashing}
- {kind: Node, metadata: {name: host-service}, status: *whole}
- kind: Pod
  metadata: {<<: *nvidia, name: labeller, ownerReferences: [{kind: DaemonSet, name: nvidia-gpu-feature-discovery}]}
  spec: {nodeName: host-service}
  status: *crashing
