#!/usr/bin/env bats
# What is printed to be pasted: text from a cluster or a user stays text in a spec and in a command.
# shellcheck disable=SC2154,SC2016 # bats' run sets stderr, and the names are not to be expanded
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

NAMES=(1e3 no null 0x10 2026-01-05 '- a' 'a #b' '*a' '{a: b}' "it's" "a\"b\\" $'a\nsecurityContext: {privileged: true}')

pasted() { # FILTER: on the documents of the first spec, as a YAML reader has them
  jq -r '.specs[0].text' <<<"$output" |
    python3 -c 'import json, sys, yaml; json.dump(list(yaml.safe_load_all(sys.stdin)), sys.stdout)' | jq -c "$1"
}

as_json() {
  jq -cn '$ARGS.positional' --args -- "$@"
}

dra_cluster() { # CLASS DRIVER
  jq -n --arg class "$1" --arg driver "$2" '
    {kind: "Node", metadata: {name: "n1"}, status: {capacity: {pods: "9"}, conditions: [{type: "Ready", status: "True"}]}},
    {kind: "PodList", items: []},
    {kind: "DeviceClass", metadata: {name: $class}, spec: {selectors: [{cel: {expression: "device.driver == \($driver | tojson)"}}]}},
    {kind: "ResourceSlice", metadata: {name: "n1"},
     spec: {driver: $driver, nodeName: "n1", pool: {name: "n1", generation: 1, resourceSliceCount: 1},
            devices: [{name: "gpu-0", attributes: {type: {string: "gpu"}}, capacity: {memory: {value: "24Gi"}}}]}}'
}

@test "a DeviceClass's name stays a string in the claim" {
  for name in "${NAMES[@]}"; do
    gpushare fit --gpus 1 -o json --from <(dra_cluster "$name" gpu.nvidia.com)
    assert_equal "$(pasted '.[0].spec.spec.devices.requests[0].exactly | [.[]]')" "$(as_json "$name" | jq -c '. + [1]')"
  done
  # PyYAML would take it for a string anyway, and kubectl for a number.
  gpushare fit --gpus 1 --from <(dra_cluster 1e3 gpu.nvidia.com)
  assert_has "$output" 'deviceClassName: "1e3"'
}

@test "a resource's name from HAMi's configuration stays one key of the limits" {
  for name in "${NAMES[@]/#/example.com/}"; do
    jq -n --arg name "$name" '
      {kind: "Node", metadata: {name: "n1", annotations: {"hami.io/node-nvidia-register": "GPU-0,10,81920,100,NVIDIA-A100,0,true:"}},
       status: {capacity: {pods: "9", "nvidia.com/gpu": "10"}, conditions: [{type: "Ready", status: "True"}]}},
      {kind: "PodList", items: []},
      {kind: "ConfigMap", metadata: {name: "hami-scheduler-device", namespace: "kube-system"},
       data: {"device-config.yaml": {nvidia: {resourceCountName: "nvidia.com/gpu", resourceMemoryName: $name}} | tojson}}' >hami.json
    gpushare fit --memory 8Gi -o json --from hami.json
    assert_equal "$(pasted '.[0].spec.containers')" \
      "$(jq -cn --arg name "$name" '[{resources: {limits: {"nvidia.com/gpu": "1", ($name): "8192"}}}]')"
  done
}

@test "a word in a command comes back whole from each shell" {
  for name in 'a b' '$(touch ran)' '`touch ran`' 'a;touch ran' "it's" "a\\';touch ran;'" "a\\" '*' '~' '{a,b}' '!!' é; do
    LC_ALL=C.UTF-8 gpushare by "$name" --demo
    assert_status 2
    word=$(sed -n 's/.*write: by //p' <<<"$stderr")
    for shell in sh bash zsh fish; do
      assert_equal "$(HOME=$PWD $shell -c "printf '<%s>' $word")" "<label:$name>"
    done
  done
  [[ ! -e ran ]]
}
