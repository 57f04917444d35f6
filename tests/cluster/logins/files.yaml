# Which kubeconfigs are read, how they merge, and their syntax. tests/tools/compare-logins has the format.
- name: a plain kubeconfig
  both: as alice

- name: the first file's user wins
  files: &bob {bob: "users: [{name: lab, user: {token: $bob}}]"}
  env: {KUBECONFIG: "bob:kube/config"}
  both: as bob
- name: a later file's user loses
  files: *bob
  env: {KUBECONFIG: "kube/config:bob"}
  both: as alice
- name: fields of two entries are never combined
  files: {first: "clusters: [{name: lab, cluster: {server: 'https://127.0.0.1:$port'}}]"}
  env: {KUBECONFIG: "first:kube/config"}
  product: certificate problem
  kubectl: unknown authority
- name: the first current-context that is not empty wins, and uses entries of other files
  files:
    empty: "current-context: ''"
    other: |
      current-context: other
      contexts: [{name: other, context: {cluster: lab, user: bob}}]
      users: [{name: bob, user: {token: $bob}}]
  env: {KUBECONFIG: "empty:other:kube/config"}
  both: as bob
- name: missing, empty and repeated files are passed over
  files: {empty: "", comment: "# nothing\n"}
  env: {KUBECONFIG: ":missing:empty::comment:kube/config:kube/config:"}
  both: as alice
- name: a broken file is fatal although another would do
  files: {broken: "users: [{token: $bob"}
  env: {KUBECONFIG: "kube/config:broken"}
  product: "reading kubeconfig broken: line"
  kubectl: error loading config file
- name: so is a folder
  env: {KUBECONFIG: "kube/config:kube"}
  both: s a directory
- name: --kubeconfig sets $$KUBECONFIG aside
  files: *bob
  env: {KUBECONFIG: bob}
  flags: --kubeconfig kube/config
  both: as alice
- name: --kubeconfig must exist
  flags: --kubeconfig missing
  both: o such file
- name: --kubeconfig is no list
  flags: --kubeconfig kube/config:kube/config
  both: o such file
- name: the home folder is next
  links: {.kube: kube}
  env: {KUBECONFIG: null, HOME: $here}
  both: as alice
- name: also if $$KUBECONFIG is empty
  links: {.kube: kube}
  env: {KUBECONFIG: "", HOME: $here}
  both: as alice
- name: but not if it names missing files
  links: {.kube: kube}
  env: {KUBECONFIG: missing, HOME: $here}
  product: no cluster is configured
- name: one name twice in a file
  files: {twice: "users: [{name: a, user: {}}, {name: a, user: {}}]"}
  env: {KUBECONFIG: "kube/config:twice"}
  product: two users are named "a"
  kubectl: duplicate name

- name: paths start from the kubeconfig's folder
  cluster: {certificate-authority-data: null, certificate-authority: pki/ca.crt}
  user: {client-certificate: ./carol.crt, client-key: ../carol.key}
  files: {kube/pki/ca.crt: $server_crt, kube/carol.crt: $carol_crt, carol.key: $carol_key}
  both: as carol
- name: paths start from the file that defines the entry
  files: {a/users: "users: [{name: lab, user: {tokenFile: token}}]", a/token: $bob, kube/token: $alice, token: $alice}
  env: {KUBECONFIG: "a/users:kube/config"}
  both: as bob
- name: a linked kubeconfig's paths start from the link
  user: {tokenFile: token}
  files: {token: $bob, kube/token: $alice}
  links: {link: kube/config}
  env: {KUBECONFIG: link}
  both: as bob
- name: two dots undo a linked folder, rather than leave its target
  files: {far/away/users: "users: [{name: lab, user: {tokenFile: ../token}}]", token: $bob, far/token: $alice}
  links: {link: far/away}
  env: {KUBECONFIG: "link/users:kube/config"}
  both: as bob

- name: JSON, indented with tabs
  files:
    kube/config: "{\n\t\"current-context\": \"c\",\n\t\"contexts\": [{\"name\": \"c\", \"context\": {\"cluster\":\"c\",
      \"user\":\"u\"}}],\n\t\"clusters\": [{\"name\": \"c\", \"cluster\": {\"server\": \"https://127.0.0.1:$port\",
      \"insecure-skip-tls-verify\": true}}],\n\t\"users\": [{\"name\": \"\\u0075\", \"user\": {\"token\": \"$bob\"}}]\n}"
  both: as bob
- {name: CRLF, newline: "\r\n", both: as alice}
- {name: a UTF-8 BOM, encoding: utf-8-sig, both: as alice}
- {name: UTF-16 as PowerShell writes it, encoding: utf-16, newline: "\r\n", both: as alice}
- name: only the first document counts
  files: {first: "---\nusers: [{name: lab, user: {token: $bob}}]\n---\nusers: 5\n"}
  env: &first {KUBECONFIG: "first:kube/config"}
  both: as bob
- name: an alias
  files: {first: "{x: &u {token: $bob}, users: [{name: lab, user: *u}]}"}
  env: *first
  both: as bob
- name: a key after a merge key overrides it
  files: {first: "x: &u {token: $alice}\nusers: [{name: lab, user: {<<: *u, token: $bob}}]"}
  env: *first
  both: as bob
- name: a merge key overrides a key before it
  files: {first: "x: &u {token: $bob}\nusers: [{name: lab, user: {token: $alice, <<: *u}}]"}
  env: *first
  both: as bob
- name: of several merged maps the first wins
  files: {first: "x: [&a {token: $bob}, &b {token: $alice}]\nusers: [{name: lab, user: {<<: [*a, *b]}}]"}
  env: *first
  both: as bob
- name: a repeated key keeps its last value
  files: {first: "users: [{name: lab, user: {token: $alice, token: $bob}}]"}
  env: *first
  both: as bob
- name: unknown keys, keys in another case and nulls count for nothing
  user: {token: $bob, Token: $alice, colour: blue, exec: null, as-groups: null, tokenFile: null}
  both: as bob
- name: a plain yes is true
  files: {first: "clusters: [{name: lab, cluster: {server: 'https://127.0.0.1:$port', insecure-skip-tls-verify: yes}}]"}
  env: *first
  both: as alice
- name: a quoted true is no boolean
  cluster: {certificate-authority-data: null, insecure-skip-tls-verify: "true"}
  product: insecure-skip-tls-verify must be
  kubectl: cannot unmarshal string
- name: a number is no token
  user: {token: 12345}
  product: token must be a string
  kubectl: cannot unmarshal number
- name: a string is no list
  user: {token: $admin, as: eve, as-groups: staff}
  product: as-groups must be a list
  kubectl: cannot unmarshal string
- name: a wrong type is fatal in an entry that is not used
  files: {first: "contexts: [{name: other, context: {namespace: 7}}]"}
  env: *first
  product: namespace must be a string
  kubectl: cannot unmarshal number
- name: "a difference: settings that the product never reads are not checked"
  files: {first: "preferences: 5"}
  env: *first
  product: as alice
  kubectl: cannot unmarshal number
- name: another kind
  files: {first: "{apiVersion: v1, kind: Pod}"}
  env: *first
  product: it is no kubeconfig
  kubectl: no kind "Pod"
- name: another apiVersion
  files: {first: "{apiVersion: v2, kind: Config}"}
  env: *first
  product: it is no kubeconfig
  kubectl: for version "v2"
- name: base64 may hold line breaks
  cluster: {certificate-authority-data: "\n$server_crt_data\r\n"}
  both: as alice
- name: base64 may hold no blank
  user: {client-certificate-data: $carol_crt_data, client-key-data: "$carol_key_data "}
  both: base64
