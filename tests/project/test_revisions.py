"""What the copy of a revision holds, and the cache that keeps it."""
import os
import shlex
import shutil
import signal
import subprocess
import time

import pytest

from program import BINARY, ROOT
from teams import ADAPTER_C, C_LIBRARY, C_SOLVER, COUNTED, Team, builds, cache_entries, tuning

WRONG = tuning(directions=3)
OPEN_ONLY = ("bench", "--project", "p.json", "--dry-run")


def shell_project(team, build, **keys):
    """A project that compiles nothing, and whose build says whether the copy is as it should be."""
    team.write("row.grid", "gridbench map 1\ncells 1x3\n...\nquery 0,0 0,2\nend\n")
    solver = {"name": "echo", "build": COUNTED + build, "program": "echo YES 2 RR"}
    team.project(solver, **{"adapter": [], "sweeps": [{"map": "row.grid"}], **keys})


def test_a_commit_is_copied_whole_with_the_adapter_over_it(team, tmp_path):
    (tmp_path / "outside").mkdir()
    (team.folder / "gate").symlink_to(tmp_path / "outside")
    (team.folder / "absolute").symlink_to(team.folder / "hidden")
    (team.folder / "beside").symlink_to("../outside")
    team.git("add", ".")
    team.commit({".gitattributes": "hidden export-ignore\n", "hidden": "old\n", ".gitignore": "*.o\n"})
    (team.folder / "gate").unlink()
    for name in ["hidden", "gate/a \"b\"\n.c", "gate/stale.o"]:
        team.write(name, "new\n")
    shell_project(team, "grep old hidden && grep old absolute && grep new gate/a*.c && test -d beside/. "
                  "&& ! test -e gate/stale.o && ! git status", adapter=["gate"])
    team.glance("HEAD", "HEAD")
    assert list((tmp_path / "outside").iterdir()) == []


def test_the_working_tree_is_copied_as_it_is_without_what_git_ignores(team):
    team.commit({"edited": "old\n", "deleted": "", "assumed": "old\n", ".gitignore": "ignored\n"})
    team.git("update-index", "--assume-unchanged", "assumed")
    (team.folder / "deleted").unlink()
    for name in ["edited", "assumed", "untracked", "ignored", "build/CMakeCache.txt", "build/Makefile"]:
        team.write(name, "new\n")
    shell_project(team, "grep new edited && grep new assumed && grep new untracked && touch made "
                  "&& ! test -e deleted && ! test -e ignored && ! test -e build")
    before = team.snapshot()
    team(*OPEN_ONLY)
    team(*OPEN_ONLY)
    assert team.snapshot() == before and builds() == 1
    team.write("assumed", "newer\n")
    team(*OPEN_ONLY)
    assert builds() == 2


def test_an_untracked_product_of_an_old_build_is_built_again(team):
    team.c_project()
    subprocess.run("make", shell=True, cwd=team.folder, check=True, capture_output=True)
    team.write("tuning.h", WRONG)
    os.utime(team.folder / "tuning.h", (0, 0))
    assert team.glance("HEAD", status=1)["wrong"]["side"] == "new"


def test_an_absolute_path_into_the_repository_means_the_revisions_copy(team, tmp_path):
    (tmp_path / "link").symlink_to(team.folder)
    team.c_project(build=f"make -C {shlex.quote(str(team.folder))}",
                   cflags=f"'-I{team.folder}' {tmp_path}/link/libroute.a")
    team.write("tuning.h", WRONG)
    assert team.glance("HEAD", status=1)["wrong"]["side"] == "new"
    assert not (team.folder / "libroute.a").exists()


def test_so_it_does_without_a_project(team, tmp_path):
    (tmp_path / "link").symlink_to(team.folder)
    team.commit({**C_LIBRARY, "adapter.c": ADAPTER_C})
    team.write("untracked.c", "")
    duel = ("duel", "HEAD:adapter.c", "adapter.c", "--sizes", 8, "--for", "1ms", "--cflags")
    team.write("tuning.h", WRONG)
    done = team(*duel, f"{tmp_path}/link/route.c {tmp_path}/link/untracked.c", status=1)
    assert "wrong: adapter.c is wrong" in done.stdout and "has no untracked.c" in done.stderr
    team.write("tuning.h", tuning() + "\n")
    assert "identical in both" in team(*duel, "route.c").stderr
    team.write("tuning.h", tuning())
    assert "identical in both" not in team(*duel, "route.c").stderr


def test_an_adapter_that_covers_the_change_is_warned_of(team):
    team.c_project()
    team.project(C_SOLVER, adapter=["gate", "tuning.h"])
    team.write("tuning.h", tuning(repeats=40))
    assert "identical in both" in team.glance("HEAD")["warnings"][0]


def test_submodules_that_moved_are_nested_or_are_not_checked_out(team, tmp_path):
    inner, part = Team.create(tmp_path / "inner"), Team.create(tmp_path / "part")
    inner.commit({"deep": ""})
    part.git("submodule", "add", "../inner", "inner")
    part.commit({"version": "1\n"})
    team.git("submodule", "add", "../part", "old place")
    team.git("submodule", "update", "--init", "--recursive")
    first = team.commit()
    team.git("mv", "old place", "new")
    team.commit()
    build = "grep 1 */version && test -e */inner/deep"

    team.git("clone", "-q", "--depth", 2, f"file://{team.folder}", tmp_path / "clone")
    clone = Team(tmp_path / "clone")
    shell_project(clone, build)
    before = clone.snapshot()
    assert "Fetching" in clone("duel", "--project", "p.json", first, "--for", "1ms").stderr
    assert clone.snapshot() == before
    assert "this clone is shallow" in clone.refusal("duel", "--project", "p.json", "HEAD~5")

    clone.git("config", "submodule.old place.update", "none")
    shell_project(clone, "true")
    said = clone(*OPEN_ONLY).stderr
    assert "submodule new is left empty" in said and "Fetching" not in said
    assert clone(*OPEN_ONLY).stderr == ""
    clone.git("submodule", "update", "--init", "--recursive", "--checkout")
    assert "Building" in clone(*OPEN_ONLY).stderr
    shutil.rmtree(part.folder)

    team.git("worktree", "add", tmp_path / "linked")
    linked = Team(tmp_path / "linked")
    shell_project(linked, build + " && true")
    linked.glance(first)

    team.write("new/version", "2\n")
    shell_project(team, "grep 2 new/version && test -e new/inner/deep")
    team(*OPEN_ONLY)


def start(team, *arguments):
    return subprocess.Popen([BINARY, *arguments], cwd=team.folder, stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE, text=True,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_nothing(team, number):
    start_commit = team.commit()
    team.commit()
    shell_project(team, "sleep 600")
    with start(team, "history", "runs", "--project", "p.json", "--backfill", f"{start_commit}..") as running:
        wait_until(builds)
        assert len(cache_entries()) == 1
        running.send_signal(number)
    wait_until(lambda: cache_entries() == [])
    assert list((team.folder / "runs").iterdir()) == []


def test_two_at_once_build_once(team, tmp_path):
    team.commit()
    shell_project(team, f"until test -e {tmp_path}/go; do sleep 0.01; done")
    with start(team, *OPEN_ONLY) as first:
        wait_until(builds)
        with start(team, *OPEN_ONLY) as second:
            waiting = second.stderr.readline()
            (tmp_path / "go").touch()
            first.communicate(), second.communicate()
    assert "Waiting" in waiting and (first.returncode, second.returncode, builds()) == (0, 0, 1)


def test_the_cache_drops_what_was_used_longest_ago(team, monkeypatch):
    monkeypatch.setenv("GRIDBENCH_CACHE_SIZE", "2500K")
    shell_project(team, "head -c 1000000 /dev/urandom >large")
    for version in "abacab":
        team.write("version", version)
        team(*OPEN_ONLY)
    assert builds() == 4 and len(cache_entries()) == 2


def test_a_failing_build_shows_the_end_of_its_log_and_is_not_kept(team):
    team.commit()
    shell_project(team, "seq 1000; echo no luck >&2; exit 3")
    said = team.refusal("duel", "--project", "p.json", "HEAD")
    assert "1000\nno luck\n" in said and "\n500\n" not in said
    assert "echo from HEAD: it does not build" in said and "status 3" in said
    team("duel", "--project", "p.json", "HEAD", "--bisect", status=125)
    assert cache_entries() == []


@pytest.mark.skipif(not shutil.which("c++"), reason="needs C++")
def test_a_gppc_entry_is_built_once(team):
    team.commit({f"entry/{path.name}": path.read_text() for path in (ROOT / "tests/isolate/gppc").iterdir()})
    team.project({"name": "entry", "gppc": "entry", "moves": 8, "bound": "any"}, adapter=[])
    first = team("duel", "--project", "p.json", "HEAD", "--for", "1ms", "--query-kind", "reachable")
    assert first.stderr.count("Building") == 1
    assert "Building" not in team(*OPEN_ONLY).stderr
