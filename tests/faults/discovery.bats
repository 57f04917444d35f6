#!/usr/bin/env bats
# A server refuses an API whether it has it or not. Only discovery's clear word makes that absent.
load faults

old_groups() { # GROUP VERSION
  jq -n --arg name "$1" --arg version "$2" '{kind: "APIGroupList", groups: [{$name, versions: [{$version}]}]}' >"$DIR/apis"
}

groups() { # FRESHNESS RESOURCE
  jq -n --arg freshness "$1" --arg resource "$2" '{kind: "APIGroupDiscoveryList", items: [{metadata: {name: "resource.k8s.io"},
    versions: [{version: "v1beta1", $freshness, resources: [{$resource}]}]}]}' >"$DIR/apis"
}

assert_slices_are() { # STATE [STEP_OF_DISCOVERY]
  serve resourceslices=status:403... "apis=${2:-file:apis}..."
  gpushare snapshot
  assert_json '[.lists[] | select(.name == "dra-slices") | .state]' "[\"$1\"]"
}

@test "a refused API that the server lacks is absent, at the cost of one request" {
  groups Current deviceclasses
  assert_slices_are absent
  assert_seen apis length 1
  groups Current resourceslices
  assert_slices_are forbidden
}

@test "a group whose resources are not up to date may have any" {
  groups Stale deviceclasses
  assert_slices_are forbidden
}

@test "so may each group of a server that names no resources" {
  old_groups resource.k8s.io v1beta2
  assert_slices_are forbidden
  old_groups resource.k8s.io v1alpha2
  assert_slices_are absent
}

@test "if discovery fails, or is no list of groups, the refusal stands" {
  echo '{"kind": "List", "items": [{"metadata": {"name": "x"}, "versions": [{"version": "v1", "freshness": "Stale"}]}]}' >"$DIR/apis"
  for step in file:apis status:403 html:200; do
    assert_slices_are forbidden "$step"
  done
}

@test "a report that is refused nothing does not ask" {
  serve
  gpushare -o json
  assert_whole_report
  assert_seen apis length 0
}
