# The fields of a user, and the flags that change them. tests/tools/compare-logins has the format.
- name: a wrong token
  user: {token: a-wrong-token}
  product: 401 Unauthorized
  kubectl: must be logged in
- name: a token of 80 kB
  user: {token: $long}
  both: as alice
- name: a token that ends in a line break
  user: {token: "$alice\n"}
  product: the token holds a line break
  kubectl: invalid header field value
- name: no credentials
  user: {}
  product: system:anonymous
  kubectl: Please enter Username
- name: tokenFile is trimmed
  user: {tokenFile: token}
  files: &token_file {kube/token: " $bob\r\n\n"}
  both: as bob
- name: tokenFile beats token
  user: {tokenFile: token, token: $alice}
  files: *token_file
  both: as bob
- name: tokenFile beats --token
  user: {tokenFile: token}
  files: *token_file
  flags: --token $alice
  both: as bob
- name: token stands in for a missing tokenFile
  user: {tokenFile: missing, token: $bob}
  both: as bob
- name: a missing tokenFile
  user: {tokenFile: missing}
  both: o such file
- name: an empty tokenFile
  user: {tokenFile: token}
  files: {kube/token: ""}
  product: it is empty
  kubectl: Please enter Username

- name: a certificate as data
  user: &carol {client-certificate-data: $carol_crt_data, client-key-data: $carol_key_data}
  both: as carol
- name: a certificate with its intermediate and an RSA key, all in one file
  user: {client-certificate: all.pem, client-key: all.pem}
  files: {kube/all.pem: "a note\n$dave_key$dave_crt$branch_crt"}
  both: as dave
- name: a certificate beats a token
  user: {<<: *carol, token: $alice}
  both: as carol
- name: a certificate that the server does not trust
  user: {client-certificate: $lab/stranger.crt, client-key: $lab/stranger.key}
  product: 401 Unauthorized
  kubectl: must be logged in
- name: a token makes up for it
  user: {client-certificate: $lab/stranger.crt, client-key: $lab/stranger.key, token: $bob}
  both: as bob
- name: a certificate without a key
  user: {client-certificate-data: $carol_crt_data, token: $alice}
  both: client-key
- name: a key without a certificate is ignored
  user: {client-key-data: $carol_key_data, token: $alice}
  both: as alice
- name: another certificate's key
  user: {<<: *carol, client-key-data: $stranger_key_data}
  product: the client certificate or its key is unusable
  kubectl: private key does not match
- name: a key of another type
  user: {<<: *carol, client-key-data: $dave_key_data, token: $alice}
  product: the client certificate or its key is unusable
  kubectl: private key type does not match
- name: a certificate as both file and data
  user: {<<: *carol, client-certificate: $lab/carol.crt}
  product: client-certificate cannot go with client-certificate-data
  kubectl: are both specified
- name: a key as both file and data
  user: {<<: *carol, client-key: $lab/carol.key}
  product: client-key cannot go with client-key-data
  kubectl: are both specified
- name: paths in flags start from the working directory
  files: {carol.crt: $carol_crt, carol.key: $carol_key}
  flags: --client-certificate carol.crt --client-key=carol.key
  both: as carol
- name: "a difference: certificate flags replace data, as from kubectl 1.35"
  user: {client-certificate-data: $stranger_crt_data, client-key-data: $stranger_key_data}
  flags: --client-certificate $lab/carol.crt --client-key $lab/carol.key
  product: as carol
  kubectl: are both specified

- name: a username and password
  cluster: &gateway {server: "https://127.0.0.1:$gateway$path"}
  user: {username: bob, password: $password}
  both: as bob
- name: --username and --password
  cluster: *gateway
  user: {username: alice, password: wrong}
  flags: --username bob --password '$password'
  both: as bob
- name: a password in the server's URL beats a token
  cluster: {server: "https://bob:open%20sesame%2f%40@127.0.0.1:$gateway$path"}
  both: as bob
- name: and goes even to a plain http server
  cluster: {server: "http://bob:open%20sesame%2F@@127.0.0.1:$plain_gateway$path"}
  both: as bob
- name: a token with a username
  user: {token: $alice, username: bob, password: $password}
  product: a token cannot go with a username
  kubectl: more than one authentication method
- name: a tokenFile with a username
  user: {tokenFile: token, username: bob, password: $password}
  files: *token_file
  product: a token cannot go with a username
  kubectl: but not both

- name: impersonation in the file
  user: &eve
    token: $admin
    as: eve
    as-uid: "7"
    as-groups: [red, dark blue]
    as-user-extra: {a.io/b: [v, w], 100%: [z]}
  both: as eve uid=7 groups=red+dark blue 100%=z a.io/b=v+w by admin
- name: impersonation flags replace single fields, and commas split nothing
  user: *eve
  flags: --as zoë --as-group a,b --as-group=c
  both: as zoë uid=7 groups=a,b+c 100%=z a.io/b=v+w by admin
- name: --as-uid
  flags: --token $admin --as eve --as-uid 8
  both: as eve uid=8 by admin
- name: "a difference: --as-user-extra, as from kubectl 1.35"
  flags: --token $admin --as eve --as-user-extra k=1 --as-user-extra k=2
  product: as eve k=1+2 by admin
  kubectl: unknown flag
- name: impersonation without the right
  flags: --as eve
  both: cannot impersonate
- name: a group without a user
  flags: --as-group red
  product: needs a user to impersonate
  kubectl: without impersonating a user
- name: a line break in a name
  user: {token: $admin, as: "eve\nImpersonate-Group: red"}
  product: holds a control character
  kubectl: invalid header field value

- name: --context
  files: &others
    others: |
      contexts:
      - {name: bob, context: {cluster: lab, user: bob}}
      - {name: nowhere, context: {cluster: missing, user: bob}}
      - {name: nobody, context: {cluster: lab, user: missing}}
      users: [{name: bob, user: {token: $bob}}]
  env: &both_files {KUBECONFIG: "kube/config:others"}
  flags: --context bob
  both: as bob
- {name: --user, files: *others, env: *both_files, flags: --user=bob, both: as bob}
- {name: --user beats --context, files: *others, env: *both_files, flags: --user lab --context bob, both: as alice}
- {name: --cluster, files: *others, env: *both_files, flags: --context nowhere --cluster lab, both: as bob}
- name: a context may name a missing user
  files: *others
  env: *both_files
  flags: --context nobody --token $bob
  both: as bob
- name: a context that names a missing cluster has no server
  files: *others
  env: *both_files
  flags: --context nowhere
  product: 'context "nowhere": the kubeconfig has no cluster "missing"'
- {name: a cluster without a server, cluster: {server: null}, product: cluster "lab" has no server}
- {name: an unknown --context, flags: --context x, product: no context "x", kubectl: "context was not found"}
- {name: an unknown --cluster, flags: --cluster x, product: no cluster "x", kubectl: no server found for cluster "x"}
- {name: an unknown --user, flags: --user x, product: no user "x", kubectl: auth info "x" does not exist}
- name: an unknown current-context, even with --server
  files: {first: "current-context: x"}
  env: {KUBECONFIG: "first:kube/config"}
  flags: -s https://127.0.0.1:$port
  product: no context "x"
  kubectl: context was not found
- {name: the last of a repeated flag wins, flags: --token $admin --token=$bob, both: as bob}
- {name: an empty flag is none, flags: "--token= --context ''", both: as alice}
- {name: no abbreviations, flags: --tok=$bob, both: unknown flag}
- {name: a flag without its value, flags: --token, product: needs a value, kubectl: needs an argument}
- name: flags that change nothing about the login
  flags: -nweb --request-timeout 1m30s --disable-compression --cache-dir $lab/cache
  both: as alice
- {name: a timeout in bare seconds, flags: --request-timeout=90, both: as alice}
- {name: a timeout that is none, flags: --request-timeout=soon, product: takes a duration, kubectl: Invalid timeout}
