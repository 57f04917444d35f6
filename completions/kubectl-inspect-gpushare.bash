# Completion for bash. The program itself knows the candidates.

_kubectl_inspect_gpushare() {
  local line=${COMP_LINE:0:COMP_POINT} words lines typed stem directive candidate
  # COMP_WORDS is cut at each = and :, which flags and the names of contexts have.
  # shellcheck disable=SC2162 # a backslash is to keep its meaning
  read -a words <<<"${line}."
  typed=${words[${#words[@]} - 1]%.}
  words=("${words[@]:1:${#words[@]}-2}" "$typed")
  words=("${words[@]//[\"\']/}")
  IFS=$'\n' read -r -d '' -a lines < <("${1/#\~\//$HOME/}" __complete "${words[@]/#\~\//$HOME/}" 2>/dev/null)

  COMPREPLY=()
  ((${#lines[@]})) || return 0
  directive=${lines[${#lines[@]} - 1]#:}
  # bash replaces $2 alone: what follows the last = or :.
  [[ $typed != -*=* ]] || typed=${typed#*=}
  stem=${typed%"${2//\\/}"}
  for candidate in "${lines[@]:0:${#lines[@]}-1}"; do
    candidate=${candidate%%$'\t'*}
    printf -v candidate %q "${candidate#"$stem"}"
    COMPREPLY+=("${candidate//\\,/,}")
  done
  ((directive & 4)) || compopt -o default
  ((!(directive & 2))) || compopt -o nospace
}

complete -F _kubectl_inspect_gpushare kubectl-inspect-gpushare kubectl-inspect_gpushare
