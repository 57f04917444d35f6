# The fields of a cluster: address, trust and proxies. tests/tools/compare-logins has the format.
- name: flags alone
  env: {KUBECONFIG: /dev/null}
  flags: -s=https://127.0.0.1:$port --certificate-authority $lab/server.crt --token $bob
  both: as bob
- name: --server keeps the file's CA and credentials
  cluster: {server: "http://127.0.0.1:$dead_end"}
  flags: -shttps://127.0.0.1:$port
  both: as alice
- {name: a slash at the end, cluster: {server: "https://127.0.0.1:$port/"}, both: as alice}
- {name: a scheme in capitals, cluster: {server: "HTTPS://127.0.0.1:$port"}, both: as alice}
- {name: a path, cluster: {server: "https://localhost:$gateway$path"}, both: as alice}
- {name: a path and a query, cluster: {server: "https://127.0.0.1:$gateway$path/?a=b"}, both: as alice}
- {name: IPv6, cluster: {server: "https://[::1]:$ipv6_gateway$path"}, both: as alice}
- {name: plain http gets no credentials, cluster: {server: "http://127.0.0.1:$plain_gateway$path"}, both: as guest}
- name: plain http still gets impersonation
  cluster: {server: "http://127.0.0.1:$plain_gateway$path"}
  user: {token: $admin, as: eve}
  both: default:guest" cannot impersonate
- name: no scheme means plain http
  cluster: {server: "127.0.0.1:$dead_end"}
  product: 404 Not Found
  kubectl: could not find the requested resource
  via: dead_end
- name: no scheme, but a path
  cluster: {server: "127.0.0.1:$plain_gateway$path"}
  product: the server is not a URL
  kubectl: host must be a URL or a host:port pair
- name: another scheme
  cluster: {server: "ftp://127.0.0.1:$port"}
  product: the server is not a URL
  kubectl: unsupported protocol scheme
- name: $$KUBERNETES_MASTER
  env: {KUBECONFIG: /dev/null, KUBERNETES_MASTER: "http://127.0.0.1:$plain_gateway$path"}
  both: as guest
- {name: disable-compression, cluster: {disable-compression: true}, both: as alice}

- name: no CA
  cluster: &no_ca {certificate-authority-data: null}
  <<: &untrusted {product: certificate problem, kubectl: unknown authority}
- name: another CA
  cluster: &other_ca {certificate-authority-data: $stranger_crt_data}
  <<: *untrusted
- name: a bundle of CAs, with text between them
  cluster: {<<: *no_ca, certificate-authority: bundle}
  files: {kube/bundle: "first\n${stranger_crt}second\n$server_crt"}
  both: as alice
- name: the server's own certificate as the CA
  cluster: {server: "https://127.0.0.1:$gateway$path", certificate-authority-data: $gateway_crt_data}
  both: as alice
- name: a CA that is no PEM
  cluster: {certificate-authority-data: bm90aGluZw==}
  both: PEM
- name: a missing CA file
  cluster: {<<: *no_ca, certificate-authority: missing}
  both: o such file
- name: a CA as both file and data
  cluster: {certificate-authority: $lab/server.crt}
  product: cannot go with certificate-authority-data
  kubectl: are both specified
- {name: $$SSL_CERT_FILE, cluster: *no_ca, env: {SSL_CERT_FILE: $lab/server.crt}, both: as alice}
- {name: $$SSL_CERT_DIR, cluster: *no_ca, env: {SSL_CERT_DIR: "$here/missing:$lab/hashed"}, both: as alice}
- name: $$SSL_CERT_FILE adds to $$SSL_CERT_DIR
  cluster: *no_ca
  env: {SSL_CERT_FILE: $lab/stranger.crt, SSL_CERT_DIR: $lab/hashed}
  both: as alice
- name: the kubeconfig's CA is the only one
  cluster: *other_ca
  env: {SSL_CERT_FILE: $lab/server.crt, SSL_CERT_DIR: $lab/hashed}
  <<: *untrusted
- name: "a difference: $$SSL_CERT_DIR needs hashed names"
  cluster: *no_ca
  files: {roots/lab.crt: $server_crt}
  env: {SSL_CERT_DIR: roots}
  product: certificate problem
  kubectl: as alice
- name: "a difference: an empty CA file does not bring in the system's"
  cluster: {<<: *no_ca, certificate-authority: empty}
  files: {kube/empty: ""}
  env: {SSL_CERT_FILE: $lab/server.crt}
  product: is empty
  kubectl: as alice
- name: "a difference: a broken certificate spoils its bundle"
  cluster: {<<: *no_ca, certificate-authority: bundle}
  files: {kube/bundle: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n$server_crt"}
  product: not a PEM certificate
  kubectl: as alice
- name: a certificate with a Common Name only
  cluster: {server: "https://localhost:$cn_only_gateway$path"}
  both: Common Name
- name: insecure-skip-tls-verify
  cluster: &insecure {<<: *no_ca, server: "https://localhost:$cn_only_gateway$path", insecure-skip-tls-verify: true}
  both: as alice
- name: insecure-skip-tls-verify with a CA
  cluster: {insecure-skip-tls-verify: true}
  product: cannot go with insecure-skip-tls-verify
  kubectl: with the insecure flag is not allowed
- {name: --insecure-skip-tls-verify drops the CA, cluster: *other_ca, flags: --insecure-skip-tls-verify, both: as alice}
- {name: set to false it keeps the CA, cluster: *other_ca, flags: --insecure-skip-tls-verify=false, <<: *untrusted}
- {name: and it leaves the file's true, cluster: *insecure, flags: --insecure-skip-tls-verify=false, both: as alice}
- name: --certificate-authority drops the file's insecure-skip-tls-verify
  cluster: {<<: *no_ca, insecure-skip-tls-verify: true}
  flags: --certificate-authority $lab/stranger.crt
  <<: *untrusted

- name: a host that the certificate does not name
  cluster: {server: "https://localhost:$port"}
  product: no alternative certificate subject name
  kubectl: not localhost
- {name: tls-server-name, cluster: {server: "https://localhost:$port", tls-server-name: lab.test}, both: as alice}
- {name: tls-server-name as an address, cluster: {server: "https://localhost:$port", tls-server-name: 127.0.0.1}, both: as alice}
- name: tls-server-name with IPv6 and a path
  cluster: {server: "https://[::1]:$ipv6_gateway$path", tls-server-name: localhost}
  both: as alice
- {name: tls-server-name as IPv6, cluster: {server: "https://localhost:$gateway$path", tls-server-name: "::1"}, both: as alice}
- {name: the same in brackets, cluster: {server: "https://localhost:$gateway$path", tls-server-name: "[::1]"}, both: as alice}
- name: a wrong tls-server-name
  cluster: &wrong_name {tls-server-name: wrong.test}
  product: no alternative certificate subject name
  kubectl: not wrong.test
- {name: --tls-server-name, cluster: *wrong_name, flags: --tls-server-name lab.test, both: as alice}
- {name: --server drops tls-server-name, cluster: *wrong_name, flags: "--server https://127.0.0.1:$port", both: as alice}
