#include "command.h"
#include "isolate/worker/serve.h"

static int run(void *settings, const text_list *arguments, gb_error *error) {
    (void)settings;
    (void)arguments;
    worker_serve(error);
    return EXIT_BAD_INPUT;
}

const command worker_command = {
    .name = "worker",
    .arguments = "",
    .description =
        "Runs a solver for another gridbench, which starts it and talks to it through shared memory. "
        "It is of no use from a shell.",
    .examples = "gridbench check --solver mine.c",
    .run = run,
};
