# shellcheck shell=bash
# Commands and options come from each program's own help, so they cannot fall behind it.
_ferrule() {
    local program=$1 word=$2 before=$3 commands command='' each
    commands=$("$program" --help 2>/dev/null | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$each"$'\n'* ]] && command=$each
    done
    local help choices=''
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)
    if [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(-[a-z],\)\?\(--[a-z-]\+\).*/\2/p' <<<"$help")
    elif [[ $before == --* && $before != --json ]]; then
        choices=$(grep -F -- "  $before " <<<"$help" | sed -n 's/^[^{]*{\([^}]*\)}.*/\1/p' | tr , ' ')
    elif [[ -z $command ]]; then
        choices=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ferrule ferrule ferrule-kiosk ferrule-server
