kind: List
expect:
- run: [fit, --memory, 1.5Gi, --cores, 30%, --replicas, "2"]
- run: [pods, -L, team, --sort-by, -name, -l, "team in (b)", --model, T5]
- run: [gpus, "a:1", --resource, example.com/gpu]
- run: [by, "label:team"]
- run: [why, default/pod/z]
- run: [plan, room, z]
- run: [groups, --node-group-auto-discovery, "clusterapi:namespace=a,tier=gpu"]
items:
- kind: Node
  metadata:
    name: a
    annotations:
      hami.io/node-nvidia-register: >-
        [{"id":"GPU-a","count":10,"devmem":15360,"devcore":100,"type":"NVIDIA-T4","mode":"hami-core","health":true},
        {"id":"GPU-b","index":1,"count":10,"devmem":15360,"devcore":100,"type":"NVIDIA-T4","mode":"hami-core","health":true}]
      hami.io/node-nvidia-score: '[{"uuid":"GPU-a","score":{"GPU-b":10}}]'
  status: {capacity: {cpu: 8, pods: 9, nvidia.com/gpu: 20}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata:
    name: z
    namespace: default
    labels: {team: a}
    annotations: {hami.io/gpu-scheduler-policy: "topology-aware,binpack", hami.io/device-scoring-weights: "slot=1,core=0,memory=2"}
  spec: {schedulerName: hami-scheduler, containers: [{resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]}
