kind: List
about: A node that does not say how many pods it allows has room for 8 x 81920 / 128 = 5120 of 128 MiB, and 2560 of 256.
expect:
- {run: [fit, --memory, 128Mi], jq: '[.count, .mayBeMore, .strandedMiB]', is: [4096, true, null]}
- {run: [fit, --memory, 128Mi, --replicas, "5000"], jq: '[.fits, .count]', is: [null, 4096], exit: 3}
- {run: [fit, --memory, 160Mi], jq: '[.count, .mayBeMore]', is: [4096, false]}
- {run: [fit, --memory, 256Mi], jq: '[.count, .mayBeMore]', is: [2560, false]}
items:
- kind: Node
  metadata: {name: n1}
  status: {capacity: {aliyun.com/gpu-mem: "655360", aliyun.com/gpu-count: "8"}, conditions: [{type: Ready, status: "True"}]}
- {kind: Pod, metadata: {name: other}, spec: {nodeName: n1, containers: [{name: c}]}}
