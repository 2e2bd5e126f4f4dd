#!/bin/sh
# Speaks protocol 1, and gives $REPLY_LINE as the answer to every query.
while read -r line; do
    case $line in
    gridbench*)
        echo 'protocol 1'
        echo 'name parrot'
        echo 'features four-moves eight-moves costs teleporters keys breaks energy'
        echo 'ready'
        ;;
    prepare) echo ready ;;
    query*) echo "$REPLY_LINE" ;;
    esac
done
