#!/bin/sh
# Speaks protocol 1, never finds a route, and adds each line that it hears to the file $1.
while read -r line; do
    printf '%s\n' "$line" >>"$1"
    case $line in
    gridbench*)
        echo 'protocol 1'
        echo 'name recorder'
        echo 'features four-moves eight-moves cut-one-corner cut-all-corners costs fractional-costs zero-costs'
        echo 'features torus teleporters keys breaks energy fewest-moves fewest-turns'
        echo 'bound 1.5'
        echo 'max-side 100'
        echo 'max-cells 1000'
        echo 'edits'
        echo 'ready'
        ;;
    prepare | edit*) echo ready ;;
    query*) echo none ;;
    esac
done
