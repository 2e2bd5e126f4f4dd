/* Never answers. It ignores every signal that it can, and starts a child that leaves its session. Each
 * of the two then creates a file in $STUBBORN_FOLDER, named by its process id. */
#include <gridbench/solver.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_LIFE_SECONDS = 120 };

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    (void)context;
    (void)query;
    (void)path;
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    if (fork() == 0) setsid();
    alarm(LONGEST_LIFE_SECONDS);

    char name[4096];
    snprintf(name, sizeof name, "%s/%d", getenv("STUBBORN_FOLDER"), getpid());
    FILE *sign = fopen(name, "w");
    if (sign) fclose(sign);
    for (;;) pause();
}

GB_PLUGIN(.name = "stubborn", .features = GB_FOUR_MOVES, .solve = solve)
