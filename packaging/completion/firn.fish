# Asks firn itself. Where it offers nothing, fish completes the names of files.
function __firn_offers
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    command -q $words[1]; and $words[1] --complete $words[2..] "$typed" 2>/dev/null
end

complete --command firn --no-files --condition '__firn_offers | string length --quiet' --arguments '(__firn_offers)'
