# Only the proxies know the name lab.test. tests/tools/compare-logins has the format.
- name: proxy-url applies even to loopback, and despite the variables
  cluster: {proxy-url: "http://127.0.0.1:$http_proxy"}
  env: {NO_PROXY: "*", no_proxy: "*", HTTPS_PROXY: &dead_end "http://127.0.0.1:$dead_end"}
  via: http_proxy 127.0.0.1
  both: as alice
- name: proxy-url with a password
  cluster: {server: &lab "https://lab.test:$port", proxy-url: "http://pat:open%20sesame%2F@@127.0.0.1:$http_proxy/"}
  via: http_proxy pat@lab.test
  both: as alice
- name: proxy-url with a wrong password
  cluster: {server: *lab, proxy-url: "http://pat:sesame@127.0.0.1:$http_proxy"}
  product: "407"
  kubectl: Proxy Authentication Required
- name: an https proxy is held to the cluster's CA
  cluster: {server: *lab, proxy-url: "https://127.0.0.1:$https_proxy"}
  user: {client-certificate: $lab/carol.crt, client-key: $lab/carol.key}
  via: https_proxy lab.test
  both: as carol
- name: an https proxy of another CA
  cluster: {server: *lab, proxy-url: "https://127.0.0.1:$https_proxy", certificate-authority-data: $stranger_crt_data}
  product: certificate problem
  kubectl: unknown authority
- name: a SOCKS proxy looks the name up
  cluster: {server: *lab, proxy-url: "socks5://127.0.0.1:$socks_proxy"}
  via: socks_proxy lab.test
  both: as alice
- name: a SOCKS proxy with a password, and its scheme in capitals
  cluster: {server: *lab, proxy-url: "SOCKS5://pat:open%20sesame%2F%40@127.0.0.1:$socks_proxy"}
  via: socks_proxy pat@lab.test
  both: as alice
- name: the proxy is asked for the server, not for tls-server-name
  cluster: {server: "https://lab.test:$gateway$path", tls-server-name: localhost, proxy-url: "http://127.0.0.1:$http_proxy"}
  via: http_proxy lab.test
  both: as alice
- name: proxy-url of another scheme
  cluster: {proxy-url: "socks4://pat:sesame@127.0.0.1:$socks_proxy"}
  product: proxy-url is not an http, https or socks5 URL
  kubectl: unsupported scheme
- name: proxy-url without a scheme
  cluster: {proxy-url: "127.0.0.1:$http_proxy"}
  product: proxy-url is not an http, https or socks5 URL
  kubectl: invalid 'proxy-url'

- name: $$HTTPS_PROXY beats the other variables
  <<: &proxied {cluster: {server: *lab}, via: http_proxy lab.test, both: as alice}
  env: {HTTPS_PROXY: &proxy "http://127.0.0.1:$http_proxy", https_proxy: *dead_end, HTTP_PROXY: *dead_end, ALL_PROXY: *dead_end}
- name: $$https_proxy, without a scheme
  <<: *proxied
  env: {HTTPS_PROXY: "", https_proxy: "127.0.0.1:$http_proxy"}
- name: $$NO_PROXY beats $$no_proxy
  <<: *proxied
  env: {HTTPS_PROXY: *proxy, NO_PROXY: other.test, no_proxy: lab.test}
- name: $$no_proxy entries that just miss
  <<: *proxied
  env: {HTTPS_PROXY: *proxy, no_proxy: ".lab.test, *.lab.test,ab.test,lab.test:1,127.0.0.0/8,"}
- name: socks5h in a variable
  <<: *proxied
  env: {HTTPS_PROXY: "socks5h://127.0.0.1:$socks_proxy"}
  via: socks_proxy lab.test
- name: $$HTTP_PROXY serves a plain http server
  <<: *proxied
  cluster: {server: "http://lab.test:$plain_gateway$path"}
  env: {HTTP_PROXY: *proxy, HTTPS_PROXY: *dead_end}
  both: as guest
- name: the variables never apply to a loopback address
  env: &all {HTTPS_PROXY: *dead_end, https_proxy: *dead_end, ALL_PROXY: *dead_end}
  both: as alice
- {name: nor to localhost, cluster: {server: "https://localhost:$port", tls-server-name: lab.test}, env: *all, both: as alice}
- {name: nor to IPv6 loopback, cluster: {server: "https://[::1]:$ipv6_gateway$path"}, env: *all, both: as alice}
