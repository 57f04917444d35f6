# Completion for fish. The program itself knows the candidates.

function __kubectl_inspect_gpushare
    set -l words (commandline --current-process --tokenize --cut-at-cursor | string replace -r '^~/' $HOME/)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l lines ($words[1] __complete $words[2..] "$(string unescape -- "$typed")" 2>/dev/null)
    set -q lines[1]; or return

    # Of --flag=value, the program completes the value alone.
    set -l flag (string match -r -- '^-[^=]*=' "$typed")
    if test "$lines[-1]" = :0
        set lines (__fish_complete_path (string replace -r -- '^-[^=]*=' '' "$typed"))
    else
        set -e lines[-1]
    end
    string join \n -- "$flag"$lines
end

for program in kubectl-inspect-gpushare kubectl-inspect_gpushare
    complete --command $program --no-files --arguments '(__kubectl_inspect_gpushare)'
end
