"""Each peer that was built gets right what it claims."""
import pytest

from program import BINARY, SANITIZED

PEERS = sorted(library.stem for library in (BINARY.parent / "peers").glob("*.so"))


@pytest.mark.parametrize("peer", PEERS)
def test_a_peer_passes_the_checks(gridbench, peer):
    assert gridbench.json("check", "--solver", peer, "--quick", "--max-cells", 300)["passed"] is True


@pytest.mark.skipif("libtcod-astar" not in PEERS or SANITIZED, reason="needs libtcod, and glibc's own malloc")
def test_the_memory_that_a_peer_takes_from_malloc_is_seen(gridbench):
    duel = gridbench.json("duel", "libtcod-astar", "libtcod-astar", "--sizes", 64, "--metrics", "memory",
                          "--for", "1ms")
    assert duel["comparisons"][0]["new_bytes"] > 4 * 64 * 64  # it keeps a float for each cell, and more
