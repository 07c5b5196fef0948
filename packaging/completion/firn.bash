# Asks firn itself. Where it offers nothing, bash completes the names of files.
_firn() {
  local program=${1/#\~\//$HOME/}
  mapfile -t COMPREPLY < <("$program" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null | cut -f1)
}
complete -o default -F _firn firn
