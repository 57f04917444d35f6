kind: List
about: >
  HAMi was removed, and NVIDIA's own plugin now offers the two cards. The register is accounted whatever allocatable says, so the node
  stays HAMi's; the pod that HAMi did not place holds an unknown amount, and nothing is said to be free.
expect:
- run: []
  jq: '.nodes[0] | [.scheme, .gpuCount, .totalMiB, .freeMiB, [.unplaced[] | .name, .allocatedMiB]]'
  is: [hami, 2, 30720, null, [plain, null]]
- {run: [], jq: '[.warnings[] | [contains("own device plugin"), contains("hami allocated it none")]]', is: [[true, false], [false, true]]}
- {run: [check], jq: '[.findings[].code]', is: [gpu-count-mismatch, suspicious-request]}
- {run: [why, plain], jq: '.pods[0] | [.verdict, (.summary | contains("missed HAMi"))]', is: [wrong-scheduler, true]}
items:
- kind: Node
  metadata: {name: n1, annotations: {hami.io/node-nvidia-register: "a,10,15360,100,T4,0,true:b,10,15360,100,T4,0,true:"}}
  status: {capacity: &cards {nvidia.com/gpu: 2}, allocatable: *cards, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: plain, namespace: ml}
  spec: {nodeName: n1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
