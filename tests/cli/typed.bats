#!/usr/bin/env bats
# What people type: short names, parts of names, and selectors that match nothing.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  for name in ip-1.ec2.internal ip-12.ec2.internal twin.east twin.west plain plain.east models; do
    gpushare_node "$name" 32 2
    gpushare_pod "on-$name" "$name" 4 1
  done | as_list >names.json
}

@test "a node may be named without its domain" {
  gpushare nodes ip-1 plain ip-1.ec2.internal --from names.json -o json
  assert_json '[.nodes[].name]' '["ip-1.ec2.internal","plain"]'
  gpushare pods ip-12:1 --from - -o json <names.json
  assert_json '[.nodes[].gpus[].pods[].name]' '["on-ip-12.ec2.internal"]'
  gpushare twin --from names.json
  assert_error 2 "twin.east, twin.west"
  gpushare ip- --from names.json
  assert_error 1 'node "ip-" not found'
}

@test "a node that is called like a command is reached through nodes" {
  gpushare nodes models --from names.json -o json
  assert_json '[.nodes[].name]' '["models"]'
}

@test "the start of a UUID will do, with its GPU- or without" {
  local typed
  for typed in GPU-0508 gpu-0508 0508; do
    gpushare gpus --uuid "$typed" --demo -o json
    assert_json '[.nodes[] | .name, .gpus[].index]' '["a100-1",1]'
  done
  gpushare gpus --uuid GPU- --demo
  assert_error 2 'start with "GPU-"' GPU-0508
}

@test "a whole UUID is not taken for the start of another" {
  gpushare_node n1 0 0 '.status.capacity = {"nvidia.com/gpu": "20"} | del(.status.allocatable)
    | .metadata.annotations["hami.io/node-nvidia-register"] = "GPU-1,10,16000,100,T4,0,true,0,hami-core:GPU-10,10,16000,100,T4,0,true,1,hami-core:"' >n1.json
  gpushare gpus --uuid gpu-1 --from n1.json -o json
  assert_json '[.nodes[].gpus[].uuid]' '["GPU-1"]'
}

@test "--version is the command, wherever it stands" {
  gpushare nodes --version
  assert_status 0
  assert_equal "$output" "$(kubectl-inspect-gpushare version)"
}

@test "-L shows labels of the rows' own objects, last in CSV, and sorts by them" {
  gpushare nodes -L pool,nvidia.com/gpu.count -L absent --sort-by -pool --demo -o csv h100-1 mig-1
  assert_equal "$(cut -d, -f2 <<<"$output" | xargs)" "NODE mig-1 h100-1"
  assert_has "${lines[0]}" ",POOL,GPU.COUNT,ABSENT"
  assert_has "${lines[2]}" ",batch,8,"
  gpushare pods -L team --from "$CASES/views.yaml" --no-headers -n web
  assert_equal "$(awk '{ print $NF }' <<<"$output" | xargs)" "b b b -"
  gpushare jobs -L team --from "$CASES/views.yaml" -n ml -l team=a --no-headers
  assert_equal "$(awk '{ print $NF }' <<<"$output")" a
  gpushare nodes -L pool=batch --demo
  assert_error 2 "the key of a label" "-l selects"
  gpushare by model -L pool --demo
  assert_error 2 "does not apply to by"
}

@test "a selector that matches nothing names the nearest label" {
  gpushare nodes -l pool=notebook --demo
  assert_status 0
  assert_stderr_has "the nearest is pool=notebooks"
  gpushare nodes -l pool=shared,gpu.product=h100 --demo
  assert_stderr_has "the nearest is nvidia.com/gpu.product=NVIDIA-H100"
  gpushare models -l pol --demo
  assert_stderr_has "the nearest is pool"
  gpushare pods -l projet=search --demo
  assert_stderr_has "the nearest is project=search"
  gpushare pods -l pool=serving --demo
  assert_stderr_has "--node-selector"
  gpushare nodes -l project=search --demo
  assert_stderr_has "a label of pods"
  gpushare nodes -l pool=shared,pool=batch --demo
  assert_stderr_has "none of the 10 GPU nodes matches"
}

@test "a model that no card has names those that there are" {
  gpushare models --model b200 --demo
  assert_stderr_has "there are A10, A100-40GB"
  gpushare nodes --model t4 --from names.json
  assert_stderr_has "no label or annotation tells the model"
}

@test "by namespace-label does not pass over namespaces that it cannot see" {
  gpushare by namespace-label:team --from names.json -o json
  assert_status 4
  assert_json '[.complete, .rows[].name]' '[false,null]'
}

@test "an input is not replaced by a report on it" {
  cp names.json before.json
  gpushare nodes --from names.json --output-file ./names.json
  assert_error 2 "would replace what --from reads"
  # shellcheck disable=SC2094 # that is the mistake to catch
  gpushare nodes --from - --output-file names.json <names.json
  assert_error 2 "would replace what --from reads"
  cmp names.json before.json

  mkdir -p dump/all
  cp names.json dump/all
  gpushare nodes --from dump --output-file dump/all/names.json
  assert_error 2 "would replace what --from reads"
  cmp dump/all/names.json before.json
  echo old >dump/report.txt
  gpushare nodes --from dump --output-file dump/report.txt
  assert_status 0
  assert_has "$(<dump/report.txt)" plain.east

  gpushare snapshot --from names.json --output-file names.json
  assert_status 0
}
