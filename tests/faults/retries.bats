#!/usr/bin/env bats
# What is tried again, how often and how soon, and that a retry never changes the answer.
load faults

# shellcheck disable=SC2016 # the variable is jq's
GAPS='[range(1; length) as $i | .[$i].at - .[$i - 1].at]'

@test "JSON and protobuf give the same report, whole or a byte at a time" {
  serve
  gpushare -o json
  assert_whole_report
  expected=$output
  for format in "${FORMATS[@]}"; do
    serve --format "$format" nodes=trickle pods=trickle
    gpushare -o json
    assert_equal "$output" "$expected"
    assert_seen pods 'map(.step)' '["trickle"]'
  done
}

@test "a reset, a reply cut short and a 5xx are tried again, and no pod counts twice" {
  for format in "${FORMATS[@]}"; do
    serve --format "$format" nodes=reset,cut,status:500 pods=cut,cut_unannounced,gzip_cut
    gpushare -o json
    assert_whole_report
    assert_seen nodes length 4
    assert_seen pods length 4
  done
}

@test "a cache that cannot be checked is not believed" {
  serve "first pods=status:504..." pods=ok:pods-without-a
  gpushare -o json
  assert_whole_report
  assert_seen pods 'map(.query.resourceVersion)' '["0",null]'
}

@test "a reused connection that breaks is replaced" {
  serve --keep-alive pods=reset
  gpushare -o json --qps 20
  assert_whole_report
  assert_seen all 'length > (map(.port) | unique | length)' true
}

@test "a pod that is gone by the retry is not kept" {
  for format in "${FORMATS[@]}"; do
    serve --format "$format" pods=cut,ok:pods-without-a
    gpushare -o json --consistent
    assert_cards '[0,2,4]'
  done
}

@test "a broken page is asked for again, and the pages before it are kept" {
  for format in "${FORMATS[@]}"; do
    serve --format "$format" pods=ok:pods-page-1,cut
    gpushare -o json --consistent
    assert_whole_report
    assert_seen pods 'map(.query | has("continue"))' '[false,true,true]'
  done
}

@test "after a 410 the list starts over in one piece, and its first pages are void" {
  for format in "${FORMATS[@]}"; do
    serve --format "$format" pods=ok:pods-page-1,status:410,ok:pods-without-a
    gpushare -o json --consistent
    assert_cards '[0,2,4]'
    assert_seen pods 'map(.query | keys - ["fieldSelector"])' '[["limit"],["continue","limit"],[]]'
  done
}

@test "a second 410 is the end" {
  serve pods=ok:pods-page-1,status:410...
  gpushare --consistent
  assert_failure pods "HTTP 410 Gone" "try again"
  assert_seen pods length 3
}

@test "it backs off, and gives up after five retries" {
  serve nodes=status:503...
  gpushare
  # A slow machine may use up the five seconds one try sooner.
  assert_seen nodes 'length == 5 or length == 6' true
  assert_failure nodes "gave up after $(seen nodes length) tries: HTTP 503 Service Unavailable: as ordered" "try again"
  assert_seen nodes "$GAPS | to_entries | all(.value >= 0.099 * pow(2; .key))" true
}

@test "a pod list that is always cut short is an error, not a smaller cluster" {
  serve pods=cut_unannounced...
  gpushare
  assert_failure pods "tries: the reply is cut short" "check the network"
}

@test "Retry-After is obeyed, past the five seconds too" {
  serve nodes=status:429:3,status:503:3
  gpushare -o json
  assert_whole_report
  assert_seen nodes "$GAPS | map(. >= 2.99)" '[true,true]'
}

@test "an early 429 without Retry-After, or with a very long one, is not tried again" {
  serve nodes=status:429,status:429:3600
  gpushare
  assert_failure nodes "HTTP 429 Too Many Requests" "--qps"
  gpushare
  assert_failure nodes "HTTP 429 Too Many Requests" "a pause of 3600 s"
  assert_seen nodes length 2
}

@test "no retry goes out after --request-timeout, and the message counts those that did" {
  serve nodes=reset...
  gpushare --request-timeout 2500ms
  assert_failure nodes "gave up after $(seen nodes length) tries: " "check the network"
  assert_seen nodes 'length <= 5' true
  assert_seen nodes 'map(.query.timeout) | unique' '["2500ms"]'

  serve nodes=status:429:30
  gpushare --request-timeout 10
  assert_failure nodes "$SERVER: HTTP 429" "a pause of 30 s"
  assert_seen nodes length 1
}

@test "--qps spaces the requests, retries too" {
  serve nodes=status:500
  start=$EPOCHREALTIME
  gpushare -o json --qps 5
  assert_whole_report
  assert_seen all "length >= 5 and $EPOCHREALTIME - $start >= (length - 1) / 5" true
}

@test "--burst lets that many go at once, and no more" {
  serve
  kubectl-inspect-gpushare --qps 0.001 --burst 3 3>&- &
  pid=$!
  eventually assert_seen all 'length >= 3' true
  sleep 0.5
  kill "$pid"
  assert_seen all length 3
}
