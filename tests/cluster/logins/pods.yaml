# A pod's service account. tests/tools/compare-logins has the format.
- name: the service account serves when nothing is configured
  <<: &pod
    pod: true
    files: &account {account/token: $bob, account/ca.crt: $server_crt, account/namespace: default}
    env: &env {KUBECONFIG: null, KUBERNETES_SERVICE_HOST: 127.0.0.1, KUBERNETES_SERVICE_PORT: $port}
  both: as bob
- {name: a kubeconfig beats it, <<: *pod, env: {<<: *env, KUBECONFIG: kube/config}, both: as alice}
- {name: --token beats its token, <<: *pod, flags: --token $alice, both: as alice}
- name: its CA is the only one
  <<: *pod
  files: {<<: *account, account/ca.crt: $stranger_crt}
  env: {<<: *env, SSL_CERT_FILE: $lab/server.crt}
  product: certificate problem
  kubectl: unknown authority
- name: an IPv6 host gets brackets
  <<: *pod
  env: {<<: *env, KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: $ipv6_gateway}
  product: 404 Not Found
  kubectl: could not find the requested resource
- name: its token is not sent to another --server
  <<: *pod
  flags: --server https://127.0.0.1:$port --insecure-skip-tls-verify
  product: system:anonymous
  kubectl: Please enter Username

# kubectl would go to localhost:8080 in these.
- name: "a difference: other flags apply on top of it"
  <<: *pod
  files: {<<: *account, account/token: $admin}
  flags: --as eve --request-timeout 1m
  product: as eve by admin
- {name: no token, <<: *pod, files: {account/ca.crt: $server_crt}, product: no cluster is configured}
- {name: no port, <<: *pod, env: {<<: *env, KUBERNETES_SERVICE_PORT: null}, product: no cluster is configured}
