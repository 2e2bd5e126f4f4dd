"""The Slurm example, on a real cluster of one node that the test starts and stops.

It needs root and Debian's slurm-wlm and munge, so it runs only with GRIDBENCH_TEST_SLURM=1.
"""
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from program import BINARY, ROOT
from measure.runs import BRIEF, load, without_timings

pytestmark = pytest.mark.skipif(os.environ.get("GRIDBENCH_TEST_SLURM") != "1",
                                reason="set GRIDBENCH_TEST_SLURM=1")

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=1 RealMemory=500
PartitionName=all Nodes=ALL Default=YES
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def ask(environment, *command):
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def cluster():
    """The environment in which Slurm's commands reach it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "slurm.conf").write_text(
            CONFIGURATION.format(folder=folder, controller_port=free_port(), node_port=free_port()))
        folder.chmod(0o755)
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        environment = {**os.environ, "SLURM_CONF": str(folder / "slurm.conf"),
                       "GRIDBENCH_CORES": "1", "SBATCH_MEM_PER_NODE": "500M",
                       "PATH": f"{BINARY.parent}:{os.environ['PATH']}:/usr/sbin"}
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed", "log")]
        daemons = [subprocess.Popen(["munged", "-F", f"--socket={folder}/munge.socket", *files],
                                    env=environment)]
        try:
            wait_until((folder / "munge.socket").exists)
            for command in (["slurmctld", "-D"], ["slurmd", "-D", "-N", "localhost"]):
                daemons.append(subprocess.Popen(command, env=environment))
            wait_until(lambda: ask(environment, "sinfo", "--noheader", "--format=%T") == "idle")
            yield environment
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def test_a_job_array_gives_the_unsplit_sweep(gridbench, cluster):
    sweep = [*map(str, BRIEF), "--sizes", "8,16,24", "--densities", "0.1,0.4", "--solvers",
             "csr-bfs,flat-bfs"]
    subprocess.run([ROOT / "docs/examples/slurm-array.sh", "3", "my results", *sweep], cwd=gridbench.folder,
                   env=cluster, check=True)
    wait_until(lambda: not ask(cluster, "squeue", "--noheader"))
    merged = load(gridbench, "my results/run.json")
    assert [shard["index"] for shard in merged["merged"]] == [1, 2, 3]
    assert without_timings(merged) == without_timings(gridbench.json("bench", *sweep))
