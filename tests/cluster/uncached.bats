#!/usr/bin/env bats
# A server that lists from etcd, where a list for each node would read every pod each time.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../tools/common
load ../tools/objects

setup() {
  need_control_plane
}

teardown() {
  [[ -z ${LAB:-} ]] || { stop_control_plane && rm -r "$LAB"; }
}

# Enough pods for a second page.
add_many_pods() {
  python3 - "$LAB" <<'END'
import http.client, json, pathlib, ssl, sys
from concurrent.futures import ThreadPoolExecutor

lab = pathlib.Path(sys.argv[1])
headers = {"Authorization": "Bearer " + (lab / "tokens.csv").read_text().split(",")[0], "Content-Type": "application/json"}
tls = ssl.create_default_context(cafile=lab / "server.crt")

def create(first):
    server = http.client.HTTPSConnection("127.0.0.1", int((lab / "port").read_text()), context=tls)
    for number in range(first, 2000, 8):
        pod = {"metadata": {"name": f"plain-{number}"}, "spec": {"nodeName": "plain", "containers": [{"name": "main", "image": "app"}]}}
        server.request("POST", "/api/v1/namespaces/ml/pods", json.dumps(pod), headers)
        answer = server.getresponse()
        body = answer.read()
        assert answer.status == 201, body

list(ThreadPoolExecutor(8).map(create, range(8)))
END
}

start_classic() { # APISERVER_FLAG...
  start_control_plane "$@"
  "$TOOLS/load-cluster" "$LAB" "$CASES/classic/cluster.json"
  plain_nodes | kubectl create -f - >/dev/null
}

assert_one_list() { # PAGES UNCACHED_RESOURCE [FLAG...]
  gpushare -v 6 "${@:3}"
  assert_status 0
  assert_equal "$output" "$(<"$CASES/classic/summary.txt")"
  assert_stderr_has "3 pods waiting"
  assert_stderr_has "listing all pods at once: the server does not list $2 from its cache"
  assert_equal "$(grep 'GET .*/pods?' <<<"$stderr" | grep -v spec.nodeName | grep -c limit=2000)" "$1"
}

@test "with no cache at all, pods come in one list, page by page" {
  start_classic --watch-cache=false
  # These sort between the GPU pods of namespace ml and those of web.
  add_many_pods
  # The first reply of either kind gives the server away, so the nodes get a second's start.
  assert_one_list 2 nodes --qps 1

  gpushare -v 6 gpu-2 --no-headers
  assert_equal "$output" "gpu-2  192.0.2.12  38/39  38/39"
  assert_lacks "$stderr" "all pods at once"
}

@test "with only the pods uncached, they come in one list too" {
  start_classic --watch-cache-sizes=pods#0
  assert_one_list 1 pods
}
