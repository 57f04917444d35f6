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
    ''.join('- {kind: Node, metadata: {name: n%d, labels: {x: *x}}}\n' % i for i in range(5000))" "aliases expand too far"
  assert_file_refused "'a: ' + '{<<: ' * 150 + '{%s}' % ('k: 1,' * 200000) + '}' * 150" "too many values"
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
  input "b'k8s\0' + wrap(1, wrap(2, b'NodeList')) + wrap(2, b'\x12\0' * 3000000)"
  serve nodes=file:input:protobuf
  capped
  assert_failure nodes "more than 1000000 items" "gateway"
}
