#!/usr/bin/env bats
# --from and --demo: the forms in which people save objects.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects
load ../tools/pane

to_yaml() { # a document for each item
  python3 -c 'import json, sys, yaml; yaml.safe_dump_all(json.load(sys.stdin), sys.stdout, allow_unicode=True)'
}

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  cp "$CASES/classic/cluster.json" list.json
  jq '[.]' list.json | to_yaml >list.yaml
  jq .items list.json | to_yaml >documents.yaml
  # As the server sends them.
  for kind in Node Pod; do
    jq --arg kind $kind '{kind: ($kind + "List"), apiVersion, metadata: {},
      items: [.items[] | select(.kind == $kind) | del(.kind, .apiVersion)]}' list.json >"${kind,}s.json"
  done
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{json,yaml} .
}

teardown() {
  pane_stop
}

assert_reads() { # FILE...: together they are the classic cluster
  gpushare "${@/#/--from=}"
  assert_status 0
  assert_equal "$output" "$(<"$CASES/classic/summary.txt")"
  assert_stderr_has "3 pods waiting"
  assert_lacks "$stderr" warning
}

@test "a List in JSON, on many lines or one, and in YAML" {
  assert_reads list.json
  assert_reads <(jq -c . list.json)
  assert_reads list.yaml
}

@test "a NodeList and a PodList, whose items have no kind, in either order" {
  assert_reads nodes.json pods.json
  assert_reads pods.json nodes.json
}

@test "the same with sorted keys, which put the list's kind after its items" {
  assert_reads <(jq -S . nodes.json) <(jq -S . pods.json)
  assert_reads <(jq -s . nodes.json pods.json | to_yaml)
}

@test "several YAML documents, with empty ones and comments between them" {
  assert_reads documents.yaml
  assert_reads <(printf -- '# saved today\n---\n---\n' && cat documents.yaml && printf -- '---\n...\n')
}

@test "what jq and cat make: objects in a row, a bare array, lists in a row, an array of lists" {
  assert_reads <(jq -c '.items[]' list.json)
  assert_reads <(jq .items list.json)
  assert_reads <(cat nodes.json pods.json)
  assert_reads <(jq -s . nodes.json pods.json)
}

@test "single objects, each in a file" {
  gpushare_node n1 30 2 >node.json
  gpushare_pod a n1 3 1 | jq '[.]' | to_yaml >pod.yaml
  gpushare --from node.json --from pod.yaml -o json
  assert_json '[.nodes[] | [.context, .gpus[].allocatedMiB]]' '[[null,0,3072]]'
}

@test "stdin, alone or beside a file" {
  assert_reads - <list.yaml
  assert_reads nodes.json - <pods.json
}

@test "a BOM and CRLF" {
  for file in list.json list.yaml documents.yaml; do
    assert_reads <(printf '\xef\xbb\xbf' && cat $file)
    assert_reads <(sed 's/$/\r/' $file)
  done
}

@test "UTF-16 as PowerShell writes it, and in the other byte order" {
  for file in list.json documents.yaml; do
    for encoding in UTF-16LE UTF-16BE; do
      assert_reads <({ printf '\xef\xbb\xbf' && sed 's/$/\r/' $file; } | iconv -f UTF-8 -t $encoding)
    done
  done
}

@test "UTF-16 with no BOM is refused, with the command that converts it" {
  for encoding in UTF-16LE UTF-16BE; do
    gpushare --from - < <(iconv -f UTF-8 -t $encoding list.json)
    assert_error 1 stdin "no byte order mark" "iconv -f $encoding -t UTF-8"
  done
}

@test "two UTF-16 files joined by cat, with a BOM each" {
  assert_reads <(iconv -t UTF-16 nodes.json && iconv -t UTF-16 pods.json)
}

@test "two UTF-8 files joined by cat, with a BOM each" {
  assert_reads <(printf '\xef\xbb\xbf%s' "$(<nodes.json)" "$(<pods.json)")
  assert_reads <(sed 's/^---$/&\n\xef\xbb\xbf/' documents.yaml)
}

@test "YAML files that were appended with no --- are all read" {
  assert_reads <(grep -v '^---$' documents.yaml)
  assert_reads <(for file in nodes pods; do jq '[.]' $file.json | to_yaml; done)
  assert_reads <(jq '[.]' nodes.json | to_yaml && jq '[.items[] | select(.kind == "Pod")]' list.json | to_yaml | grep -v '^---$')
}

@test "objects that have run together in another way are an error with the key and its line" {
  printf 'apiVersion: v1\nkind: Node\nmetadata: {name: a}\nkind: Node\nmetadata: {name: b}\n' >order.yaml
  printf 'kind: List\nitems:\n- kind: Node\n  metadata: {name: a}\n  kind: Node\n' >dash.yaml
  printf '{"kind": "List", "items": [\n{"kind": "Node", "metadata": {"name": "a\\""},\n\n"metadata": {}}]}' >item.json
  printf '{"kind": "List",\n"items": [],\n"items": []}' >items.json
  while read -r file line key; do
    gpushare --from "$file"
    assert_error 1 "reading $file: line $line: the key \"$key\" is repeated"
  done <<<$'order.yaml 4 kind\ndash.yaml 5 kind\nitem.json 4 metadata\nitems.json 3 items'
}

@test "deeper down the last of two keys wins, as with kubectl" {
  gpushare_node n1 30 2 >node.json
  gpushare_pod a n1 3 1 | jq -c . | sed 's|"limits":{|&"aliyun.com/gpu-mem":"9",|' >pod.json
  for form in '' '--- '; do
    gpushare --from node.json --from <(printf %s "$form" && cat pod.json) -o json
    assert_json '[.nodes[].gpus[].allocatedMiB]' '[0,3072]'
  done
}

@test "a kind is read in any case" {
  assert_reads <(jq '(.kind, .items[].kind) |= ascii_downcase' list.json)
  assert_reads <(jq '.kind |= ascii_upcase' nodes.json pods.json)
}

@test "a misspelt kind or apiVersion is an error, not a pod less" {
  for change in '.kind = "Pod."' '.kind = " Pod"' '.kind = "Ｐod"' '.kind = "Pods"' '.apiVersion = "V1"' '.apiVersion = "core/v1"'; do
    gpushare_pod a n1 3 1 "$change" | jq . >pod.json
    key=${change%% *}
    gpushare --from nodes.json --from pod.json
    assert_error 1 "pod.json: line $(grep -n "^  \"${key#.}\"" pod.json | cut -d: -f1): the ${key#.} "
  done
}

@test "a phase or a readiness that is nearly right is an error too" {
  gpushare --from <(gpushare_pod a n1 3 1 '.status.phase = "succeeded"')
  assert_error 1 'the phase has to be written "Succeeded"'
  gpushare --from <(printf 'kind: Node\nstatus:\n  conditions:\n  - type: Ready\n    status: True\n')
  assert_error 1 'line 5: the status has to be written "True"'
  gpushare --from <(gpushare_node n1 15 1 '.spec.taints = [{key: "a", effect: "NOSCHEDULE"}]')
  assert_error 1 'the effect has to be written "NoSchedule"'
}

@test "gzip: one file, several joined by cat, on stdin, and around UTF-16" {
  gzip -k list.yaml nodes.json pods.json
  assert_reads list.yaml.gz
  assert_reads <(cat nodes.json.gz pods.json.gz)
  assert_reads - <list.yaml.gz
  assert_reads <(iconv -t UTF-16 list.json | gzip)
}

@test "gzip that is cut short, damaged or followed by something else is an error" {
  gzip -k nodes.json
  gpushare --from <(head -c -4 nodes.json.gz)
  assert_error 1 "the gzip data is cut short"
  gpushare --from <(head -c -8 nodes.json.gz && printf 'xxxx' && tail -c 4 nodes.json.gz)
  assert_error 1 "not valid gzip: incorrect data check"
  gpushare --from <(cat nodes.json.gz pods.json)
  assert_error 1 "not valid gzip"
}

@test "a gzip bomb meets the limits of any other file" {
  head -c 20M /dev/zero | tr '\0' a | gzip >bomb.gz
  gpushare --from <(while cat bomb.gz; do :; done 2>/dev/null)
  assert_error 1 "larger than 16 MiB"
  gpushare fit --demo -f <(while cat bomb.gz; do :; done 2>/dev/null)
  assert_error 1 "larger than 16 MiB"
}

@test "a folder is its JSON and YAML files, at any depth" {
  mkdir -p saved/ml/.git
  jq '[.]' nodes.json | to_yaml >saved/NODES.YML
  gzip <pods.json >saved/ml/pods.json.gz
  echo '{' | tee saved/notes.txt saved/._pods.json >saved/ml/.git/index.json
  assert_reads saved
  assert_reads saved/
  echo '{' >saved/ml/broken.json
  gpushare --from saved/
  assert_error 1 "reading saved/ml/broken.json"
}

@test "a circle of links in a folder is an error" {
  mkdir saved
  ln -s . saved/again
  gpushare --from saved
  assert_error 1 "more than 16 folders deep"
}

@test "--from takes all the files of a wildcard, and leaves the names of nodes alone" {
  rm list.json
  gpushare --from ./*.json
  assert_equal "$output" "$(<"$CASES/classic/summary.txt")"
  touch gpu-2
  # shellcheck disable=SC2035 # as people type it
  gpushare --from *.json gpu-2 --no-headers
  assert_equal "$output" "gpu-2  192.0.2.12  38/39  38/39"
}

@test "other kinds are passed over, even those called Node in another group" {
  assert_reads list.json <(
    echo '{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}}'
    gpushare_node storage 15 1 '.apiVersion = "longhorn.io/v1beta2"'
  )
}

@test "an object given twice counts once, as it was last seen" {
  assert_reads list.json list.yaml pods.json
  { gpushare_node n1 30 2 && gpushare_pod moved n1 3 0 && gpushare_pod finished n1 5 0; } >before.json
  { gpushare_pod moved n1 4 1 && gpushare_pod finished n1 5 0 '.status.phase = "Succeeded"'; } >after.json
  gpushare --from before.json --from after.json -o json
  assert_json '[.nodes[].gpus[].allocatedMiB]' '[0,4096]'
}

@test "a file with only nodes says that it holds no pods" {
  gpushare --from nodes.json -o json
  assert_status 0
  assert_stderr_has "holds no pods"
  assert_json '[.totals.totalMiB, ([.nodes[].freeMiB] | unique)]' '[195584,[null]]'
}

@test "an empty PodList means that all is free" {
  gpushare --from nodes.json --from <(jq '.items = []' pods.json) -o json
  assert_json '[.nodes[].freeMiB] | add' 195584
  assert_stderr_empty
}

@test "a file with only pods shows what they hold, and nothing as free" {
  gpushare --from pods.json -o json
  assert_stderr_has "holds no nodes"
  assert_json '[.nodes[] | [.allocatedMiB / 1024, .freeMiB]]' '[[19,null],[40,null],[38,null],[23,null]]'
}

@test "pods alone, with nothing to tell their unit, do not add up to 0" {
  gpushare_pod a n1 3 0 >pod.json
  gpushare --from pod.json -o json
  assert_json '.nodes[0] | [.allocatedMiB, (.gpus[0] | .allocatedMiB, .pods[].name)]' '[null,null,"a"]'
  assert_stderr_has --gpushare-unit
  gpushare --from pod.json -o json --gpushare-unit GiB
  assert_json '.nodes[0] | [.allocatedMiB, .gpus[0].allocatedMiB]' '[3072,3072]'
}

@test "one page of a longer list is a partial report" {
  gpushare --from nodes.json --from <(jq '.metadata.continue = "more"' pods.json) -o json
  assert_status 4
  assert_json '[.complete, .nodes[0].freeMiB]' '[false,null]'
  assert_stderr_has "one page of several"
}

@test "a broken file is an error with its name and position" {
  printf '{"kind": "List",\n "items": [\n  {"kind": oops}]}\n' >broken.json
  gpushare --from list.json --from broken.json
  assert_error 1 broken.json "line 3, column 12"

  printf 'kind: List\nitems:\n- kind: Node\n  metadata: a: b\n' >broken.yaml
  gpushare --from broken.yaml
  assert_error 1 broken.yaml "line 4, column 14"

  gpushare --from - < <(iconv -t UTF-16 broken.json)
  assert_error 1 stdin "line 3, column 12"
}

@test "a JSON file cut short is an error, not a smaller cluster" {
  head -n 900 list.json >cut.json
  gpushare --from cut.json
  assert_error 1 cut.json "line 90"
}

@test "a YAML list cut short is an error too" {
  head -n 500 list.yaml >cut.yaml
  gpushare --from cut.yaml
  assert_error 1 cut.yaml "no kind"
}

@test "one more pod does not make up for a missing page" {
  gpushare --from nodes.json --from <(jq '.metadata.continue = "more"' pods.json) --from <(gpushare_pod a gpu-0 1 0)
  assert_status 4
}

@test "a node with no allocatable offers its capacity, as the server has it" {
  gpushare -o json --from <(gpushare_node n1 15 1 'del(.status.allocatable)')
  assert_json '.nodes[0] | [.ready, .gpus[0].healthy]' '[true,true]'
}

@test "a file that is missing or empty, or an empty folder, is an error that names it" {
  mkdir folder
  : >empty.json
  printf '\xff\xfe\r\0\n\0' >blank.json
  for file in missing.json folder empty.json blank.json; do
    gpushare --from $file
    assert_error 1 "reading $file"
  done
}

@test "what is saved by mistake is an error that says what to save" {
  printf 'NAME    STATUS   ROLES\ngpu-0   Ready    <none>\n' >table.txt
  printf 'apiVersion: v1\nkind: Config\nusers: [{name: me, user: {token: hush}}]\n' >kubeconfig
  echo '{"kind": "Status", "message": "pods is forbidden"}' >status.json
  kubectl-inspect-gpushare --demo -o json >report.json
  for file in table.txt kubeconfig status.json report.json; do
    gpushare --from $file
    assert_error 1 $file "kubectl get nodes,pods"
    assert_lacks "$stderr" hush
  done
}

@test "--demo is accounted as its file would be" {
  gpushare --from "$ROOT/lib/source/demo.yaml" -o json
  totals=$(jq -c .totals <<<"$output")
  gpushare --demo -o json
  assert_json .totals "$totals"
  assert_json '.totals.allocatedMiB > 0' true
}

# Writes the classic cluster, and holds back its end until a file named "go" is there.
SLOW_WRITER='{ head -n 5 list.json; until [ -e go ]; do echo; sleep 0.1; done; tail -n +6 list.json; }'

@test "a long read shows progress on a terminal, and erases it" {
  pane_start 140 "$SLOW_WRITER | kubectl-inspect-gpushare --from - gpu-2 --no-headers"
  eventually pane_shows 'reading stdin'
  touch go
  pane_wait
  assert_equal "$(pane_text)" $'gpu-2  192.0.2.12  38/39  38/39\nexit 0'
}

@test "progress shows while a pipe is still silent" {
  pane_start 140 "{ until [ -e go ]; do sleep 0.1; done; cat list.json; } | kubectl-inspect-gpushare --from -"
  eventually pane_shows 'reading stdin'
  touch go
  pane_wait
  pane_shows '^exit 0'
}

@test "a long read shows no progress in a pipe" {
  sleep 1.5 && touch go &
  run --separate-stderr sh -c "$SLOW_WRITER | kubectl-inspect-gpushare --from - gpu-2"
  assert_status 0
  assert_stderr_empty
}

@test "no progress shows in the first half second" {
  # A loaded machine can only make it later.
  started=${EPOCHREALTIME/./}
  pane_start 140 "$SLOW_WRITER | kubectl-inspect-gpushare --from -"
  eventually pane_shows 'reading stdin'
  ((${EPOCHREALTIME/./} - started >= 500000))
}
