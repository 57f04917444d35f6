kind: List
about: A pod on the integrated GPU takes nothing of the card that HAMi shares.
expect:
- {run: [], jq: '[.nodes[].freeMiB, (.warnings[] | test("ml/video"))]', is: [15360, true]}
- {run: [check], jq: '[.findings[] | [.code, .severity]]', is: [[unknown-layout, info]]}
items:
- kind: Node
  metadata: {name: n1, annotations: {hami.io/node-nvidia-register: "GPU-a,10,15360,100,T4,0,true:"}}
  status: {capacity: {nvidia.com/gpu: "10", gpu.intel.com/i915: "1"}, conditions: [{type: Ready, status: "True"}]}
- kind: Pod
  metadata: {name: video, namespace: ml}
  spec: {nodeName: n1, containers: [{name: c, resources: {limits: {gpu.intel.com/i915: "1"}}}]}
