#!/usr/bin/env bats
# Input past the limits of docs/limits.md is refused under a cap on memory and time.
load faults

# Writes the value of a Python expression, text or bytes, to $DIR/input. wrap makes a protobuf field.
input() { # EXPRESSION
  python3 -c '
import sys
def wrap(number, payload):
    length = bytes(len(payload) >> shift & 127 | 128 for shift in (0, 7, 14, 21)) + b"\0"
    return bytes([number << 3 | 2]) + length + payload
value = eval("(" + sys.argv[1] + ")")
sys.stdout.buffer.write(value if isinstance(value, bytes) else value.encode())' "$1" >"$DIR/input"
}

assert_file_refused() { # EXPRESSION CAUSE
  input "$1"
  capped --from "$DIR/input"
  assert_error 1 "reading $DIR/input: " "$2"
}

# A node with these figures, and a pod that asks for that much of that card.
report_on() { # MEMORY COUNT LIMIT INDEX
  cat >"$DIR/input" <<YAML
items:
- {kind: Node, metadata: {name: n1}, status: {capacity: {aliyun.com/gpu-mem: "$1", aliyun.com/gpu-count: "$2"}}}
- kind: Pod
  metadata: {name: a, annotations: {ALIYUN_COM_GPU_MEM_IDX: "$4"}}
  spec: {nodeName: n1, containers: [{resources: {limits: {aliyun.com/gpu-mem: "$3"}}}]}
YAML
  capped --from "$DIR/input" --details
  assert_status 0
  ((${#output} < 2000))
  capped --from "$DIR/input" -o json
  assert_status 0
  assert_stderr_has "warning: node n1: "
}

@test "an object of 15 MiB is read, and one of 17 MiB is not" {
  input "'{\"kind\": \"Node\", \"metadata\": {\"name\": \"n1\"}, \"x\": \"%s\"}' % ('x' * (15 << 20))"
  capped --from "$DIR/input"
  assert_status 0
  assert_stderr_has "has 1 node"
  assert_file_refused "'{\"items\": [{\"x\": \"%s\"}]}' % ('x' * (17 << 20))" "larger than 16 MiB"
  assert_file_refused "'x: ' + 'x' * (17 << 20)" "larger than 16 MiB"
}

@test "deep nesting" {
  assert_file_refused "'[' * 1000000" "nested too deeply"
  assert_file_refused "'{\"a\":' * 100000 + '1' + '}' * 100000" "nested too deeply"
  assert_file_refused "'a: ' + '[' * 1000000" "nested too deeply"
  assert_file_refused "'- ' * 1000000" "nested too deeply"
}

@test "millions of tiny values" {
  assert_file_refused "'[{\"spec\": {\"containers\": [%s{}]}}]' % ('{},' * 5000000)" "too many values"
  assert_file_refused "'{%s\"\":0}' % ('\"\":0,' * 3000000)" "too many values"
  assert_file_refused "'a: [%s]' % ('{},' * 5000000)" "too many values"

  input "b'k8s\0' + wrap(1, wrap(2, b'PodList')) + wrap(2, wrap(2, wrap(2, b'\x12\0' * 8000000)))"
  serve pods=file:input:protobuf
  capped
  assert_failure pods "a Pod in the reply is not valid" "API server"
}

@test "a list with a huge header" {
  assert_file_refused "'{%s\"items\": [%s{}]}' % ('\"a\":0,' * 200000, '{},' * 200000)" "too many fields"
  assert_file_refused "'a: 0\n' * 200000 + 'items:\n' + '- {}\n' * 200000" "too many fields"
}

@test "YAML aliases that multiply, in one object or across a list" {
  assert_file_refused "'a0: &a0 x\n' + ''.join(f'a{i + 1}: &a{i + 1} [' + f'*a{i},' * 9 + ']\n' for i in range(30))" \
    "too many values"
  assert_file_refused "'a: &a [*a]'" "names no anchor"
  assert_file_refused "'x: &x %s\nitems:\n' % ('x' * 1000000) +
    ''.join('- {kind: Node, metadata: {name: n%d}, unread: *x}\n' % i for i in range(5000))" "aliases expand too far"
  assert_file_refused "'a: ' + '{<<: ' * 150 + '{%s}' % ''.join(f'k{i}: 1,' for i in range(200000)) + '}' * 150" \
    "too many values"
  assert_file_refused "'- &a 1\n' * 1000000" "too many anchors"
}

@test "a file or a kubeconfig without end" {
  capped --from /dev/zero
  assert_error 1 "reading /dev/zero: "
  capped --kubeconfig /dev/zero
  assert_error 1 "/dev/zero" "larger than"
}

@test "a node that claims a billion cards" {
  report_on 16G 1G 1 999999999
  assert_json '.nodes[0].gpus' '[]'

  cat >"$DIR/input" <<'YAML'
items:
- {kind: Node, metadata: {name: a, labels: {nvidia.com/gpu.count: "1000000000"}}, status: {capacity: {nvidia.com/gpu: 1G}}}
- {kind: Node, metadata: {name: b}, status: {capacity: {volcano.sh/gpu-number: 1G, volcano.sh/gpu-memory: 1T}}}
YAML
  capped --from "$DIR/input" -o json
  assert_json '[.nodes[].gpus]' '[[],[]]'
  assert_stderr_has "warning: node a: "
  assert_stderr_has "warning: node b: "
}

@test "huge numbers are unknown, and never wrap around" {
  report_on 9223372036854775807 1 1 0
  assert_json '.nodes[0] | [.name, .totalMiB, .freeMiB]' '["n1",null,null]'
  for limit in 9223372036854775807 18446744073709551617 1e999999999 8Ei -1; do
    report_on 16 1 "$limit" 0
    assert_json '.nodes[0] | [.totalMiB, .freeMiB]' '[16384,null]'
  done
  report_on 16 1 1 18446744073709551616
  assert_json '.nodes[0] | [.gpus[].allocatedMiB, .unplaced[].allocatedMiB]' '[0,1024]'
}

@test "a gzip bomb, in a list or in a refusal" {
  input "'{\"kind\": \"NodeList\", \"items\": ['"
  serve --format json nodes=bomb:input:31,bomb:input:20,bomb:input:5b,bomb:input:78:400
  for cause in "larger than 16 MiB" "an end to the white space" "nested too deeply" "xxx..."; do
    capped
    assert_failure nodes "$cause" "URL"
  done

  input "b'k8s\0\x12\xff\xff\xff\xff\xff\x7f\x12\xff\xff\xff\xff\x7f'"
  serve nodes=bomb:input:00
  capped
  assert_failure nodes "larger than 16 MiB" "URL"
}

@test "pages without end" {
  serve pods=ok:pods-page-1...
  capped --consistent
  assert_failure pods "pages never end" "gateway"
  assert_seen pods length 2

  serve --keep-alive nodes=more_pages...
  capped
  assert_failure nodes "pages never end" "gateway"
  assert_seen nodes length 10001

  serve nodes=more_pages:100000...
  capped
  assert_failure nodes "the token for the next page is too long" "URL"
}

@test "a list of more than a million items" {
  input "b'k8s\0' + wrap(1, wrap(2, b'PodList')) + wrap(2, wrap(2, wrap(3, wrap(1, b'Failed'))) * 1100000)"
  serve pods=file:input:protobuf
  capped
  assert_failure pods "more than 1000000 items" "gateway"
}

# Writes a list of nodes, each with so many cards.
nodes_with_cards() { # NODES CARDS [FILE]
  jq -nc --argjson nodes "$1" --arg cards "$2" '{kind: "NodeList", items: [range($nodes) | {metadata: {name: "n\($cards)-\(.)"},
    status: {capacity: {"aliyun.com/gpu-mem": "16384", "aliyun.com/gpu-count": $cards}}}]}' >"${3:-$DIR/input}"
}

@test "250,000 cards are reported, and more are refused by every command" {
  nodes_with_cards 250 1000
  capped --from "$DIR/input" nodes --no-headers
  assert_equal "${#lines[@]}" 250

  nodes_with_cards 2000 1024
  for command in "" nodes check why "fit --memory 1Gi"; do
    # shellcheck disable=SC2086 # it may be no word, or several
    capped --from "$DIR/input" $command
    assert_error 1 "the nodes have more than 250000 cards in all"
  done
  capped --from "$DIR/input" n1024-7 -o json
  assert_json .totals.gpuCount 1024
}

@test "the cards of several clusters count together" {
  nodes_with_cards 100 1024
  kubectl-inspect-gpushare snapshot --from "$DIR/input" | jq -c '.context = "c\(range(20))"' >"$DIR/snapshots"
  capped --from "$DIR/snapshots" nodes
  assert_error 1 "the nodes have more than 250000 cards in all"
}

@test "one wide node does not multiply the classic table" {
  nodes_with_cards 1 1024 "$DIR/wide"
  nodes_with_cards 20000 1
  capped --from "$DIR/wide" --from "$DIR/input"
  assert_error 1 "the table of nodes would have more than 3000000 cells" "the command 'nodes'"
}

@test "a server that lists nodes without end, small or large, also to a watch" {
  for flag in --output=json --watch; do
    serve nodes=endless:Node... "other pods=hang..."
    capped "$flag"
    assert_failure nodes "there are more than 100000 nodes" "gateway"

    serve nodes=endless:Node:1000000... "other pods=hang..."
    capped "$flag"
    assert_failure nodes "the nodes take more than 256 MiB of memory" "gateway"
  done
}

@test "pods without end, in several lists at once" {
  serve pods=endless:Pod:1000000... "other pods=endless:Pod:1000000..."
  CAP_MIB=1024 capped
  assert_failure pods "the pods take more than 768 MiB of memory" "gateway"
}

@test "a file of nodes, or of snapshots, without end" {
  capped --from <(seq -f '{"kind": "Node", "metadata": {"name": "n%.0f"}}' inf)
  assert_error 1 "there are more than 100000 nodes"
  capped --from <(seq -f '{"formatVersion": 2, "capturedAt": "2026-01-01T00:00:00Z", "context": "%.0f", "whole": true}' inf)
  assert_error 1 "there are more than 1000 snapshots"
}
