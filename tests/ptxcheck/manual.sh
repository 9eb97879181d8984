#!/bin/sh
# manual.sh PAGE: runs the commands in the page's console blocks, in the current folder, and prints the page with what
# they print in place of the output that it shows.
set -u
in_block=false
while IFS= read -r line; do
    case $in_block:$line in
    'false:```console') in_block=true ;;
    'true:```') in_block=false ;;
    'true:$ '*)
        printf '%s\n' "$line"
        sh -c "${line#$ }" </dev/null 2>&1
        continue
        ;;
    true:*) continue ;;
    esac
    printf '%s\n' "$line"
done <"$1"
