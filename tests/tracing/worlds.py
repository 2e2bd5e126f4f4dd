"""What the tests of `trace` ask about, and solvers that follow a script."""
import json

from program import ROOT

ZORB = (ROOT / "fixtures/maps/zorb.txt", "--from", "1,2", "--to", "4,3")
ZORB_PATH = [[1, 2], [1, 1], [2, 1], [3, 1], [4, 1], [4, 2], [4, 3]]
KEY = ROOT / "fixtures/maps/key.txt"
AWKWARD_NAME = "</script><img src=x>{{data}}\"&': \u00e9 #"

SCRIPT = """\
asked=0
while read -r word rest; do
    case $word in
    gridbench) cat introduction.txt ;;
    prepare | edit) echo ready ;;
    query) asked=$((asked + 1)); ANSWER ;;
    trace) cat events.txt; echo 'counters expanded 1'; ANSWER ;;
    esac
done
"""


def scripted(gridbench, answer, events=(), name="scripted", features="four-moves"):
    """The options for a protocol program that answers with a line of shell, and reports these events."""
    observes = "observes\n" if events else ""
    claims = f"name {name}\nfeatures {features}\nedits\n{observes}"
    gridbench.write("introduction.txt", f"protocol 1\n{claims}ready\n")
    gridbench.write("events.txt", "".join(event + "\n" for event in events))
    gridbench.write("scripted.sh", SCRIPT.replace("ANSWER", answer))
    return "--protocol", "sh scripted.sh"


def lines_of(gridbench, *arguments, **options):
    """The header, the steps and the result of one solver's trace."""
    printed = gridbench("trace", *arguments, "--as", "jsonl", **options).stdout
    header, *steps, result = map(json.loads, printed.splitlines())
    return header, steps, result
