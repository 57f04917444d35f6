kind: List
about: >
  A queue has 4 GPUs and 16 CPUs of the flavor big, 6 and 8 of small, and 10 and 64 of the tainted spot. A pod set takes all from one
  flavor. The running Workload has 3 pods of 1 GPU and 4 CPUs, of which one has finished, and shows that Kueue passes over
  example.com/nic. Model-labelled from Kueue's source.
expect:
- run: [queues]
  jq: '[.queues[0].resources[] | [.flavor, [.guaranteed, .limit, .used, .borrowed, .available]]]'
  is: [[big, [4, 4, 2, 0, 2]], [small, [6, 6, 0, 0, 6]], [spot, [10, 10, 0, 0, 10]]]
- run: [jobs]
  jq: '[.jobs[] | select(.name != "running") | {(.name): .verdict}] | add'
  is:
    affine-5: never
    cpus-12: not-gpu
    cpus-17: never
    elsewhere: not-gpu
    gpus-7: never
    memory: never
    nic: not-gpu
    no-flavor: never
    sets-4-4: not-gpu
    sets-4-4-4: never
    tolerant-7: not-gpu
    transformed: not-gpu
- run: [why, ml/workload/cpus-12]
  jq: .jobs[0].summary | test("needs 12 CPUs, and ClusterQueue team uses 8 of its 16 in flavor big")
  is: true
- run: [why, other/workload/elsewhere]
  jq: .jobs[0].summary | test("takes no jobs from namespace other")
  is: true
shared:
- &flavor {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor}
- &workload {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload}
- &one [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
- &four {count: 4, template: {spec: {containers: *one}}}
items:
- {kind: Node, metadata: {name: g, labels: {size: big}}, status: {capacity: {nvidia.com/gpu: 32, example.com/nic: 8}, conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: v1, kind: Namespace, metadata: {name: ml, labels: {gpus: allowed}}}
- {<<: *flavor, metadata: {name: big}, spec: {nodeLabels: {size: big}}}
- {<<: *flavor, metadata: {name: small}, spec: {nodeLabels: {size: small}}}
- {<<: *flavor, metadata: {name: spot}, spec: {nodeTaints: [{key: spot, effect: NoSchedule}]}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: team}
  spec:
    namespaceSelector: {matchLabels: {gpus: allowed}}
    resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
      - {name: big, resources: [{name: cpu, nominalQuota: 16}, {name: nvidia.com/gpu, nominalQuota: 4}]}
      - {name: small, resources: [{name: cpu, nominalQuota: 8}, {name: nvidia.com/gpu, nominalQuota: 6}]}
      - {name: spot, resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: 10}]}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: ml}, spec: {clusterQueue: team}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: other}, spec: {clusterQueue: team}}
- <<: *workload
  metadata: {name: running, namespace: ml}
  spec:
    queueName: q
    podSets: [{name: main, count: 3, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 4, example.com/nic: 1}}}]}}}]
  status:
    admission:
      clusterQueue: team
      podSetAssignments: [{name: main, count: 3, flavors: {cpu: big, nvidia.com/gpu: big}, resourceUsage: {cpu: "12", nvidia.com/gpu: "3"}}]
    reclaimablePods: [{name: main, count: 1}]
    conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
- {<<: *workload, metadata: {name: gpus-7, namespace: ml}, spec: {queueName: q, podSets: [{<<: *four, name: main, count: 7}]}}
- <<: *workload
  metadata: {name: tolerant-7, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 7, template: {spec: {containers: *one, tolerations: [{key: spot, operator: Exists}]}}}]}
- <<: *workload
  metadata: {name: affine-5, namespace: ml}
  spec:
    queueName: q
    podSets:
    - name: main
      count: 5
      template:
        spec:
          containers: *one
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: size, operator: NotIn, values: [small]}]}]}}}
- <<: *workload
  metadata: {name: no-flavor, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 1, template: {spec: {containers: *one, nodeSelector: {size: huge}}}}]}
- {<<: *workload, metadata: {name: sets-4-4, namespace: ml}, spec: {queueName: q, podSets: [{<<: *four, name: a}, {<<: *four, name: b}]}}
- <<: *workload
  metadata: {name: sets-4-4-4, namespace: ml}
  spec: {queueName: q, podSets: [{<<: *four, name: a}, {<<: *four, name: b}, {<<: *four, name: c}]}
- <<: *workload
  metadata: {name: cpus-12, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 12}}}]}}}]}
- <<: *workload
  metadata: {name: cpus-17, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 17}}}]}}}]}
- <<: *workload
  metadata: {name: memory, namespace: ml}
  spec: &memory {queueName: q, podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, memory: 1Gi}}}]}}}]}
- {<<: *workload, metadata: {name: transformed, namespace: ml}, spec: *memory, status: {resourceRequests: [{name: main, resources: {nvidia.com/gpu: "1"}}]}}
- <<: *workload
  metadata: {name: nic, namespace: ml}
  spec: {queueName: q, podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, example.com/nic: 1}}}]}}}]}
- {<<: *workload, metadata: {name: elsewhere, namespace: other}, spec: {queueName: q, podSets: [{<<: *four, name: main}]}}
