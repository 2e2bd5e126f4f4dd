"""Small repositories such as a team might have, and the libraries in them."""
import json
import os
import subprocess
from pathlib import Path

from program import Program

# A planted slowdown is many times over, so that this wide threshold gives the same verdicts under any load.
GATE = {"threshold": 150, "for": "120s", "metrics": ["query"]}
SWEEPS = [{"sizes": [16], "densities": [0.2], "queries": 16}]
COUNTED = 'echo >>"$BUILD_LOG"; '

# `route` gives the cells from the start to the goal as indices, and their number. It is C and C++ alike.
ROUTE_H = "int route(const char *open, int rows, int cols, int start, int goal, int *path);\n"
ROUTE_C = """#include "route.h"
#include "tuning.h"
#include <assert.h>
#include <stdlib.h>
static int search(const char *open, int rows, int cols, int start, int goal, int *path) {
    int *toward = (int *)calloc(2 * rows * cols, sizeof(int)), *queue = toward + rows * cols;
    int tail = 0, length = 0;
    assert(toward);
    if (open[goal]) toward[queue[tail++] = goal] = goal + 1;
    for (int head = 0; head < tail; head++) {
        int at = queue[head], col = at % cols;
        int next[] = {at - cols, at + cols, col > 0 ? at - 1 : -1, col < cols - 1 ? at + 1 : -1};
        for (int i = 0; i < DIRECTIONS; i++)
            if (next[i] >= 0 && next[i] < rows * cols && open[next[i]] && !toward[next[i]])
                toward[queue[tail++] = next[i]] = at + 1;
    }
    for (int at = start; toward[at] && (path[length++] = at) != goal;) at = toward[at] - 1;
    free(toward);
    return length;
}
int route(const char *open, int rows, int cols, int start, int goal, int *path) {
    volatile int length = 0;
    for (int i = 0; i < REPEATS; i++) length = search(open, rows, cols, start, goal, path);
    return length;
}
"""
ADAPTER_C = """#include <gridbench/solver.h>
#include <stdlib.h>
#include "route.h"
#include "tuning.h"
static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    int count = world->rows * world->cols, *cells = (int *)malloc(count * (sizeof(int) + 1));
    char *open = (char *)(cells + count);
    for (int i = 0; i < count; i++) open[i] = gb_is_open(world, (gb_cell){i / world->cols, i % world->cols});
    int start = gb_index(world, query.start), goal = gb_index(world, query.goal);
    int length = route(open, world->rows, world->cols, start, goal, cells);
    for (int i = 0; i < length; i++)
        gb_path_append(path, (gb_cell){cells[i] / world->cols, cells[i] % world->cols});
    free(cells);
    return GB_OK;
}
GB_PLUGIN(.name = "adapter", .features = GB_FOUR_MOVES, .max_side = MAX_SIDE, .solve = solve)
"""
MAKEFILE = """libroute.a: route.o
\tar rcs $@ $^
route.o: route.c tuning.h
\t$(CC) -O1 -g -fPIC -c "$(PWD)/route.c"
"""
C_SOLVER = {"name": "core", "build": COUNTED + "make", "plugin": "gate/adapter.c", "cflags": "-I. libroute.a"}


def tuning(repeats=1, directions=4, max_side=0):
    return f"#define REPEATS {repeats}\n#define DIRECTIONS {directions}\n#define MAX_SIDE {max_side}\n"


C_LIBRARY = {"route.c": ROUTE_C, "route.h": ROUTE_H, "tuning.h": tuning(), "Makefile": MAKEFILE}


class Team(Program):
    """gridbench, working in a git repository."""

    @classmethod
    def create(cls, folder):
        folder.mkdir(parents=True)
        team = cls(folder)
        team.git("init", "-q", "-b", "main")
        return team

    def git(self, *arguments):
        settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false",
                    "protocol.file.allow=always"]
        options = [word for setting in settings for word in ("-c", setting)]
        return subprocess.run(["git", *options, *map(str, arguments)], cwd=self.folder, check=True,
                              capture_output=True, text=True).stdout.strip()

    def commit(self, files=None, subject="Change"):
        """Commits these files and whatever is staged, and leaves the rest untracked."""
        for name, content in (files or {}).items():
            self.write(name, content)
            self.git("add", name)
        self.git("commit", "-q", "--allow-empty", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def project(self, *solvers, name="p.json", **keys):
        content = {"schema": 1, "kind": "gridbench-project", "adapter": ["gate"], "solvers": solvers,
                   "sweeps": SWEEPS, "gate": GATE, **keys}
        self.write(name, json.dumps(content))

    def c_project(self, **keys):
        """Commits the C library, and leaves its adapter and project file uncommitted."""
        first = self.commit(C_LIBRARY)
        self.write("gate/adapter.c", ADAPTER_C)
        self.project({**C_SOLVER, **keys})
        return first

    def duel(self, *arguments, project="p.json", **options):
        return self.json("duel", "--project", project, *arguments, **options)

    def glance(self, *arguments, **options):
        """A duel of one round, for all but its verdict."""
        return self.duel(*arguments, "--for", "1ms", **options)

    def snapshot(self):
        files = [path for path in self.folder.rglob("*") if path.is_file()]
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def builds():
    """How many times a counted build has run."""
    log = Path(os.environ["BUILD_LOG"])
    return len(log.read_text()) if log.exists() else 0


def cache_entries():
    return sorted(Path(os.environ["GRIDBENCH_CACHE"]).glob("builds/*"))
