#!/usr/bin/env bash
# Tries qiku.exe ($1) in Wine's consoles. `.ci/windows` runs this in a Wine folder of its own.
# `script` gives Wine a terminal. A program that Wine starts there has the console to itself, as
# after a double click; one that cmd starts shares it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cp "$1" "$scratch"
cd "$scratch"
echo '1. 炮二平五 *' >a.pgn
echo '1. e4 *' >b.pgn
printf '#!/bin/sh\necho "$1" >>"%s/opened"\n' "$scratch" >xdg-open
chmod +x xdg-open
export PATH=$scratch:$PATH QIKU_PORT=0

in_console() { exec timeout 300 script -qec "$1" /dev/null; }
fail() { echo "FAILED: $1" >&2 && exit 1; }
# The console draws spaces and line ends by moving its cursor, so only letters are compared.
shows() {
    local shown
    shown=$( (in_console "$1") | sed 's/\x1b\[[0-9;?]*[a-zA-Z]//g' | tr -cd '[:alpha:]') || true
    [[ $shown == *"${2// /}"* ]] || fail "$1 does not show '$2': $shown"
}
in_time() {
    local deadline=$((SECONDS + 120))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || fail "$*"
        sleep 0.2
    done
}
has_opened() { [ "$(grep -c '^http://127.0.0.1:.*token=' opened)" = "$1" ]; }
has_games() { [ "$(wine qiku.exe search --count --db "$WINEPREFIX"/drive_c/users/*/AppData/Local/qiku/qiku.db)" = "$1" ]; }

shows 'wine cmd /c qiku.exe' Usage
shows 'wine cmd /c qiku.exe convert a.pgn --output-encoding gbk' 'cannot show GBK'
shows 'wine qiku.exe convert a.pgn | cat' PowerShell
QIKU_DB=a.pgn shows 'wine qiku.exe' 'Press Enter' < <(while sleep 1; do printf '\r' || break; done)

in_console "wine qiku.exe '$(winepath -w a.pgn)'" &>/dev/null &
in_time has_opened 1
in_time has_games 1
(in_console "wine qiku.exe '$(winepath -w b.pgn)'" >/dev/null) || fail 'a second double click'
in_time has_opened 2
has_games 2 || fail 'the files of a second double click'
[ "$(cut -d/ -f3 opened | uniq | wc -l)" = 1 ] || fail 'a second double click starts no second server'
echo 'The consoles behave.'
