apiVersion: v1
kind: List
about: The device plugin's flag settles a node's unit, against what the size suggests.
expect:
- {run: [], jq: '.nodes[] | select(.name == "large") | .gpus[0].totalMiB', is: 143360}
- {run: [], jq: '.nodes[] | select(.name == "lower-case") | .gpus[0].totalMiB', is: 15360}
- {run: [], jq: '.nodes[] | select(.name == "one-dash") | .gpus[0].totalMiB', is: 512}
- {run: [], jq: '.nodes[] | select(.name == "next-word") | .gpus[0].totalMiB', is: 512}
- {run: [], jq: '.nodes[] | select(.name == "last-wins") | .gpus[0].totalMiB', is: 2097152}
- {run: [], jq: '.nodes[] | select(.name == "shell") | .gpus[0].totalMiB', is: 512}
- {run: [], jq: '.nodes[] | select(.name == "rolling") | .gpus[0].totalMiB', is: 512}
# These tell nothing, so the size decides.
- {run: [], jq: '.nodes[] | select(.name == "no-flag") | .gpus[0].totalMiB', is: 11178}
- {run: [], jq: '.nodes[] | select(.name == "flag-dropped") | .gpus[0].totalMiB', is: 15360}
- {run: [], jq: '.nodes[] | select(.name == "variable") | .gpus[0].totalMiB', is: 11178}
- {run: [], jq: '.nodes[] | select(.name == "stranger") | .gpus[0].totalMiB', is: 15360}
- {run: [--gpushare-unit, GiB], jq: '.nodes[] | select(.name == "one-dash") | .gpus[0].totalMiB', is: 524288}
- {run: [--gpushare-unit, MiB], jq: '.nodes[] | select(.name == "large") | .gpus[0].totalMiB', is: 140}
items:
- kind: Node
  metadata: {name: large}
  status: {capacity: &large {aliyun.com/gpu-mem: "280", aliyun.com/gpu-count: "2"}, allocatable: *large}
- kind: Pod
  metadata: {name: plugin-large, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: large, containers: [{name: gpushare, command: [plugin, --memory-unit=GiB]}]}
- kind: Node
  metadata: {name: lower-case}
  status: {capacity: &lower-case {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *lower-case}
- kind: Pod
  metadata: {name: plugin-lower-case, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: lower-case, containers: [{name: gpushare, command: [plugin, --memory-unit=mib]}]}
- kind: Node
  metadata: {name: one-dash}
  status: {capacity: &one-dash {aliyun.com/gpu-mem: "512", aliyun.com/gpu-count: "1"}, allocatable: *one-dash}
- kind: Pod
  metadata: {name: plugin-one-dash, namespace: kube-system, labels: {name: gpushare-device-plugin-ds}}
  spec: {nodeName: one-dash, containers: [{name: gpushare, command: [plugin, -memory-unit=MiB]}]}
- kind: Node
  metadata: {name: next-word}
  status: {capacity: &next-word {aliyun.com/gpu-mem: "512", aliyun.com/gpu-count: "1"}, allocatable: *next-word}
- kind: Pod
  metadata: {name: plugin-next-word, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: next-word, containers: [{name: gpushare, command: [plugin, --memory-unit], args: [MiB]}]}
- kind: Node
  metadata: {name: last-wins}
  status: {capacity: &last-wins {aliyun.com/gpu-mem: "2048", aliyun.com/gpu-count: "1"}, allocatable: *last-wins}
- kind: Pod
  metadata: {name: plugin-last-wins, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: last-wins, containers: [{name: gpushare, command: [plugin, --memory-unit=MiB], args: [--memory-unit=GiB]}]}
- kind: Node
  metadata: {name: shell}
  status: {capacity: &shell {aliyun.com/gpu-mem: "512", aliyun.com/gpu-count: "1"}, allocatable: *shell}
- kind: Pod
  metadata: {name: plugin-shell, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: shell, containers: [{name: gpushare, command: [sh, -c, "exec plugin --v=5 --memory-unit MiB"]}]}
- kind: Node
  metadata: {name: rolling}
  status: {capacity: &rolling {aliyun.com/gpu-mem: "512", aliyun.com/gpu-count: "1"}, allocatable: *rolling}
- kind: Pod
  metadata: {name: new, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: rolling, containers: [{name: gpushare, args: [--memory-unit=MiB]}]}
- kind: Pod
  metadata: {name: old, namespace: kube-system, labels: {component: gpushare-device-plugin}, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {nodeName: rolling, containers: [{name: gpushare, args: [--memory-unit=GiB]}]}
- kind: Node
  metadata: {name: no-flag}
  status: {capacity: &no-flag {aliyun.com/gpu-mem: "22356", aliyun.com/gpu-count: "2"}, allocatable: *no-flag}
- kind: Pod
  metadata: {name: plugin-no-flag, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: no-flag, containers: [{name: gpushare, command: [plugin]}]}
- kind: Node
  metadata: {name: flag-dropped}
  status: {capacity: &flag-dropped {aliyun.com/gpu-mem: "15", aliyun.com/gpu-count: "1"}, allocatable: *flag-dropped}
- kind: Pod
  metadata: {name: leaving, namespace: kube-system, labels: {component: gpushare-device-plugin}, deletionTimestamp: "2026-01-05T08:00:00Z"}
  spec: {nodeName: flag-dropped, containers: [{name: gpushare, args: [--memory-unit=MiB]}]}
- kind: Pod
  metadata: {name: staying, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: flag-dropped, containers: [{name: gpushare, command: [plugin]}]}
- kind: Node
  metadata: {name: variable}
  status: {capacity: &variable {aliyun.com/gpu-mem: "22356", aliyun.com/gpu-count: "2"}, allocatable: *variable}
- kind: Pod
  metadata: {name: plugin-variable, namespace: kube-system, labels: {component: gpushare-device-plugin}}
  spec: {nodeName: variable, containers: [{name: gpushare, args: ["--memory-unit=$(UNIT)"]}]}
- kind: Node
  metadata: {name: stranger}
  status: {capacity: &stranger {aliyun.com/gpu-mem: "30", aliyun.com/gpu-count: "2"}, allocatable: *stranger}
- kind: Pod
  metadata: {name: plugin-stranger, namespace: kube-system, labels: {component: other}}
  spec: {nodeName: stranger, containers: [{name: gpushare, args: [--memory-unit=MiB]}]}
