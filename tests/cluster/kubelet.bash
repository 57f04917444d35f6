# What the tests of --query-kubelet share: a node whose kubelet and API server disagree.
# shellcheck disable=SC2034 # the tests use these variables
CARDS='[.nodes[0].gpus[] | [.allocatedMiB, [.pods[].name]]]'
AT_SERVER='[[7168,["moved","same","stale"]],[0,[]]]'
AT_KUBELET='[[1024,["same"]],[10240,["ghost","moved"]]]'

gpu_pod() { # NAME CARD GIB PHASE
  jq -n --arg name "$1" --arg card "$2" --arg gib "$3" --arg phase "$4" '{apiVersion: "v1", kind: "Pod",
    metadata: {name: $name, namespace: "default", annotations: {ALIYUN_COM_GPU_MEM_IDX: $card, ALIYUN_COM_GPU_MEM_POD: $gib}},
    spec: {nodeName: "n1", containers: [{name: "c", image: "i", resources: {limits: {"aliyun.com/gpu-mem": $gib}}}]},
    status: {phase: $phase}}'
}

server_objects() { # NODE_ADDRESS KUBELET_PORT
  {
    jq -n --arg address "$1" --argjson port "$2" '{apiVersion: "v1", kind: "Node", metadata: {name: "n1"},
      status: {capacity: {"aliyun.com/gpu-mem": "32", "aliyun.com/gpu-count": "2"}, conditions: [{type: "Ready", status: "True"}],
        addresses: [{type: "InternalIP", address: $address}], daemonEndpoints: {kubeletEndpoint: {Port: $port}}}}'
    gpu_pod same 0 1 Pending
    gpu_pod moved 0 2 Running
    gpu_pod stale 0 4 Running
  } | jq -s '{apiVersion: "v1", kind: "List", items: .}'
}

kubelet_pods() {
  {
    gpu_pod same 0 1 Running
    gpu_pod moved 1 2 Running
    gpu_pod ghost 1 8 Running
    gpu_pod stale 0 4 Succeeded
  } | jq -s '{apiVersion: "v1", kind: "PodList", items: map(del(.kind, .apiVersion))}'
}
