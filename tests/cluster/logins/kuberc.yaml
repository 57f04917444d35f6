# kuberc's policy for credential plugins. tests/tools/compare-logins has the format. kubectl knows the policy only from
# 1.35, so where it refuses, the outcome is taken from the source of kubectl and client-go 1.36.
- name: DenyAll in the default file
  user: &plugin
    exec: &exec {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: $plugin, args: [alice]}
  files:
    home/.kube/kuberc: &deny |
      apiVersion: kubectl.config.k8s.io/v1beta1
      kind: Preference
      credentialPluginPolicy: DenyAll
  product: &refused it is not allowed by kuberc
- {name: in KUBERC, user: *plugin, files: {rc: *deny}, env: {KUBERC: rc}, product: *refused}
- {name: in --kuberc, user: *plugin, files: {rc: *deny, empty: ""}, env: {KUBERC: empty}, flags: --kuberc rc, product: *refused}
- {name: for each of several contexts, user: *plugin, files: {rc: *deny}, flags: --kuberc rc --all-contexts, product: *refused}
- {name: KUBERC hides the default file, user: *plugin, files: {home/.kube/kuberc: *deny, empty: ""}, env: {KUBERC: empty}, both: as alice}
- {name: KUBERC=off, user: *plugin, files: {home/.kube/kuberc: *deny}, env: {KUBERC: "off"}, both: as alice}
- {name: KUBECTL_KUBERC=false, user: *plugin, files: {home/.kube/kuberc: *deny}, env: {KUBECTL_KUBERC: "False"}, both: as alice}
- {name: off and a flag, files: {rc: *deny}, env: {KUBERC: "off"}, flags: --kuberc rc, both: KUBERC=off}
- {name: a login without a plugin, user: {exec: *exec, token: $bob}, files: {home/.kube/kuberc: *deny}, both: as bob}

- {name: a named file is missing, flags: --kuberc rc, product: "kuberc rc: No such file", kubectl: no such file}
- {name: a named file is malformed, files: {rc: "a: ["}, flags: --kuberc rc, both: no valid}
- {name: the default file is malformed, user: *plugin, files: {home/.kube/kuberc: "a: ["}, both: as alice}
- name: the first Preference of a known version counts, even behind a malformed document
  user: *plugin
  files:
    home/.kube/kuberc: |
      a: [
      ---
      {apiVersion: kubectl.config.k8s.io/v9, kind: Preference, credentialPluginPolicy: AllowAll}
      ---
      {apiVersion: kubectl.config.k8s.io/v1beta1, kind: Preference, credentialPluginPolicy: DenyAll, unknown: 1}
      ---
      {apiVersion: kubectl.config.k8s.io/v1beta1, kind: Preference, credentialPluginPolicy: AllowAll}
  product: *refused
- name: the alpha version has no policy
  user: *plugin
  files: {home/.kube/kuberc: "{apiVersion: kubectl.config.k8s.io/v1alpha1, kind: Preference, credentialPluginPolicy: DenyAll}"}
  both: as alice

- name: a name allows that name
  user: {exec: {<<: *exec, command: one}}
  env: &path {PATH: "$here/bin:$search_path", KUBERC: rc}
  files: &programs
    bin/one: &script "#!/bin/sh\nexec $plugin alice\n"
    bin/two: *script
    bin/three: *script
    kube/bin/four: *script
    other/one: *script
    rc: |
      apiVersion: kubectl.config.k8s.io/v1beta1
      kind: Preference
      credentialPluginPolicy: Allowlist
      credentialPluginAllowlist: [{name: one}, {name: $here/bin/two}, {name: $here/kube/bin/four}, {command: absent}]
  both: as alice
- {name: and its path, user: {exec: {<<: *exec, command: $here/bin/one}}, env: *path, files: *programs, both: as alice}
- {name: a path allows its name, user: {exec: {<<: *exec, command: two}}, env: *path, files: *programs, both: as alice}
- {name: a path from the kubeconfig's folder, user: {exec: {<<: *exec, command: ./bin/four}}, env: *path, files: *programs, both: as alice}
- {name: not another program, user: {exec: {<<: *exec, command: three}}, env: *path, files: *programs, product: *refused}
- {name: nor a namesake, user: {exec: {<<: *exec, command: $here/other/one}}, env: *path, files: *programs, product: *refused}
- {name: nor a link, user: {exec: {<<: *exec, command: $here/one}}, env: *path, files: *programs, links: {one: bin/one}, product: *refused}
- name: nor what a relative folder of PATH leads to
  user: {exec: {<<: *exec, command: one}}
  env: {<<: *path, PATH: "other:$here/bin:$search_path"}
  files: *programs
  product: *refused
  kubectl: executable one not found
- name: an allowed plugin that is not installed
  user: {exec: {<<: *exec, command: absent, installHint: Ask the help desk.}}
  env: *path
  files: *programs
  both: Ask the help desk.
