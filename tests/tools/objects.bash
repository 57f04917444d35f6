# Small gpushare objects in JSON. Each takes a jq filter to change it with.

gpushare_node() { # NAME MEMORY CARDS [FILTER]
  jq -nc --arg name "$1" --arg memory "$2" --arg cards "$3" '
    {"aliyun.com/gpu-mem": $memory, "aliyun.com/gpu-count": $cards} as $resources
    | {apiVersion: "v1", kind: "Node", metadata: {$name},
       status: {capacity: $resources, allocatable: $resources,
                addresses: [{type: "InternalIP", address: "192.0.2.1"}],
                conditions: [{type: "Ready", status: "True"}]}}
    | '"${4:-.}"
}

gpushare_pod() { # NAME NODE MEMORY CARD [FILTER]
  jq -nc --arg name "$1" --arg node "$2" --arg memory "$3" --arg card "$4" '
    {apiVersion: "v1", kind: "Pod",
     metadata: {$name, namespace: "ml", annotations: {ALIYUN_COM_GPU_MEM_IDX: $card}},
     spec: {nodeName: $node,
            containers: [{name: "main", image: "app", resources: {limits: {"aliyun.com/gpu-mem": $memory}}}]},
     status: {phase: "Running"}}
    | '"${5:-.}"
}

# Thirty nodes without GPUs.
plain_nodes() {
  jq -nc '{apiVersion: "v1", kind: "Node", metadata: {name: "plain-\(range(30))"}}'
}

# Gathers the objects on stdin into a List.
as_list() {
  jq -s '{apiVersion: "v1", kind: "List", items: .}'
}
