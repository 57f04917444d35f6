# Exec plugins and auth providers. tests/tools/compare-logins has the format.
- name: a token from a v1 plugin
  user:
    exec: &v1 {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: $plugin, args: [alice]}
  both: as alice
- name: v1beta1 needs no interactiveMode
  user: {exec: {<<: *v1, apiVersion: client.authentication.k8s.io/v1beta1, interactiveMode: null, env: null}}
  both: as alice
- {name: v1 does, user: {exec: {<<: *v1, interactiveMode: null}}, both: interactiveMode must be}
- {name: an unknown mode, user: {exec: {<<: *v1, interactiveMode: never}}, both: interactiveMode}
- {name: IfAvailable without a terminal, user: {exec: {<<: *v1, interactiveMode: IfAvailable}}, both: as alice}
- {name: Always without a terminal, user: {exec: {<<: *v1, interactiveMode: Always}}, both: is not a terminal}
- {name: v1alpha1, user: {exec: {<<: *v1, apiVersion: client.authentication.k8s.io/v1alpha1}}, both: apiVersion}
- {name: no command, user: {exec: {<<: *v1, command: ""}}, product: has no command, kubectl: command must be specified}
- {name: a certificate, user: {exec: {<<: *v1, args: [carol]}}, both: as carol}
- {name: a token larger than a pipe, user: {exec: {<<: *v1, args: [long]}}, both: as alice}
- {name: a token that has expired is still tried, user: {exec: {<<: *v1, args: [expired]}}, both: as alice}
- name: a wrong token
  user: {exec: {<<: *v1, args: [wrong]}}
  product: 401 Unauthorized
  kubectl: must be logged in
- name: a certificate without its key
  user: {exec: {<<: *v1, args: [keyless]}}
  product: only one of a certificate and its key
  kubectl: only certificate or key
- name: env beats the environment, its last entry wins, and nothing is expanded
  user:
    exec:
      <<: *v1
      env:
      - {name: GREETING, value: first}
      - {name: GREETING, value: $$HOME *}
      - {name: KUBERNETES_EXEC_INFO, value: "{}"}
  env: {GREETING: inherited}
  both: as alice
- {name: a variable without a name, user: {exec: {<<: *v1, env: [{value: x}]}}, product: has no name, kubectl: name must be specified}
- name: a variable that is no object
  user: {exec: {<<: *v1, env: [A=b]}}
  product: "exec.env: each entry must be an object"
  kubectl: cannot unmarshal string
- name: provideClusterInfo
  cluster:
    certificate-authority-data: null
    certificate-authority: $lab/server.crt
    tls-server-name: lab.test
    proxy-url: http://127.0.0.1:$http_proxy
    disable-compression: true
    extensions:
    - {name: other, extension: {a: b}}
    - {name: client.authentication.k8s.io/exec, extension: {audience: "é\"", sizes: [1, 2.5, true, null]}}
  user: {exec: &informed {<<: *v1, provideClusterInfo: true}}
  via: http_proxy 127.0.0.1
  both: as alice
- name: provideClusterInfo tells of flags
  user: {exec: *informed}
  flags: --insecure-skip-tls-verify -s https://localhost:$port/
  both: as alice
- name: a command with a slash starts from the kubeconfig's folder
  user: {exec: {<<: *v1, command: ./bin/login}}
  files: {kube/bin/login: &script "#!/bin/sh\nexec $plugin carol\n"}
  both: as carol
- name: also when that is the working directory
  user: {exec: {<<: *v1, command: kube/../login}}
  files: {login: *script}
  links: {config: kube/config}
  env: {KUBECONFIG: config}
  both: as carol
- name: a bare command comes from PATH alone
  user: {exec: {<<: *v1, command: lab-login, installHint: Ask the help desk.}}
  files: {kube/lab-login: *script, lab-login: *script}
  both: Ask the help desk.
- name: a plugin that fails
  user: {exec: {<<: *v1, command: sh, args: [-c, "cat $lab/alice.status; echo session over >&2; exit 3"]}}
  both: session over

- name: a reply in YAML, without a kind
  user: &cat {exec: {<<: *v1, command: cat, args: [reply]}}
  files: {reply: "apiVersion: client.authentication.k8s.io/v1\nstatus:\n  token: $bob\n"}
  both: as bob
- name: a reply with escaped surrogates, whole and halved, and with a key too long for YAML
  user: *cat
  files:
    reply: '{"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "$bob"}, "$long": "\ud83d\ude00 \ud83d"}'
  both: as bob
- name: a reply of another version
  user: *cat
  files: {reply: '{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": {"token": "$bob"}}'}
  product: no ExecCredential of client.authentication.k8s.io/v1
  kubectl: plugin returned version
- name: text ahead of the reply
  user: *cat
  files: {reply: "Welcome!\n{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"status\": {\"token\": \"$bob\"}}"}
  product: no ExecCredential
  kubectl: decoding stdout
- name: a reply without a credential
  user: *cat
  files: {reply: '{"apiVersion": "client.authentication.k8s.io/v1", "status": {}}'}
  product: neither a token nor a certificate
  kubectl: didn't return a token
- name: a reply with a bad time
  user: *cat
  files: {reply: '{"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "$bob", "expirationTimestamp": "soon"}}'}
  product: not an RFC 3339 time
  kubectl: parsing time

- {name: a token sets the plugin aside, user: {exec: *v1, token: $bob}, both: as bob}
- {name: so does --token, user: {exec: *v1}, flags: --token $bob, both: as bob}
- {name: so does a tokenFile, user: {exec: *v1, tokenFile: token}, files: {kube/token: $bob}, both: as bob}
- {name: so does a certificate, user: {exec: *v1, client-certificate: $lab/carol.crt, client-key: $lab/carol.key}, both: as carol}
- {name: so does plain http, cluster: {server: "http://127.0.0.1:$plain_gateway$path"}, user: {exec: *v1}, both: as guest}
- {name: a bad exec is fatal even so, user: {exec: {<<: *v1, interactiveMode: null}, token: $bob}, both: interactiveMode}

- name: an OIDC token that is still good
  user:
    auth-provider: &oidc
      name: oidc
      config: &config
        idp-issuer-url: https://127.0.0.1:$issuer
        idp-certificate-authority: $lab/server.crt
        client-id: lab
        client-secret: $password
        id-token: $bob
        refresh-token: sesame-$unique
  both: as bob
- name: an OIDC token that expired in 2001
  user: &expired {auth-provider: {name: oidc, config: {<<: *config, id-token: &old e30.eyJleHAiOjEwMDAwMDAwMDB9.c2ln}}}
  <<: &refreshed {via: issuer refreshed, both: as alice}
- {name: no OIDC token yet, user: {auth-provider: {name: oidc, config: {<<: *config, id-token: ""}}}, <<: *refreshed}
- name: a refresh where only flags make the cluster usable
  cluster: {certificate-authority-data: null, certificate-authority: missing}
  user: *expired
  flags: --certificate-authority $lab/server.crt
  <<: *refreshed
- name: a revoked refresh token
  user: {auth-provider: {name: oidc, config: {<<: *config, id-token: *old, refresh-token: revoked-sesame}}}
  both: invalid_grant
- {name: a token sets OIDC aside, user: *expired, flags: --token $bob, both: as bob}
- {name: OIDC without a client-id, user: {auth-provider: {name: oidc, config: {<<: *config, client-id: ""}}}, both: client-id}
- {name: the gcp provider, user: {auth-provider: {name: gcp}}, both: gke-gcloud-auth-plugin}
- {name: the azure provider, user: {auth-provider: {name: azure}}, both: kubelogin}
- {name: an unknown provider, user: {auth-provider: {name: magic}, token: $bob}, both: '"magic"'}
- name: exec with an auth provider
  user: {exec: *v1, auth-provider: *oidc}
  product: exec cannot go with auth-provider
  kubectl: cannot be provided in combination
