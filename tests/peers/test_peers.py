"""Each peer that was built gets right what it claims."""
import pytest

from program import BINARY

PEERS = sorted(library.stem for library in (BINARY.parent / "peers").glob("*.so"))


@pytest.mark.parametrize("peer", PEERS)
def test_a_peer_passes_the_checks(gridbench, peer):
    assert gridbench.json("check", "--solver", peer, "--quick", "--max-cells", 300)["passed"] is True
