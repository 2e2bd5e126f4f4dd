#include "regress/report.h"
#include "command.h"

typedef struct {
    const char *output, *baseline;
} settings;

static const option options[] = {
    {"output,o", "DIR", "the folder to write (default: report)", read_text, offsetof(settings, output)},
    {"baseline", "SOLVER",
     "also compare each solver with this one on each set of maps, in sets.csv and sets.tex", read_text,
     offsetof(settings, baseline)},
    {0},
};

static int run(void *data, const text_list *arguments, gb_error *error) {
    const settings *chosen = data;
    return report_write(arguments, chosen->baseline, chosen->output, stdout, error) ? EXIT_DONE
                                                                                    : EXIT_BAD_INPUT;
}

static const settings defaults = {.output = "report"};

const command report_command = {
    .name = "report",
    .arguments = "RUN.json... [OPTIONS]",
    .summary = "Draw runs, or a history, as one page of findings and figures",
    .description =
        "Writes DIR/index.html, which needs no network and no other file, with each figure as PNG and SVG "
        "and each table as CSV beside it, and prints its first screen. Given a folder of runs, it also draws "
        "their trends.",
    .examples = "gridbench report run.json -o report\n"
                "gridbench report run.json --baseline flat-astar\n"
                "gridbench report benchmarks/ -o trends",
    .groups = {{"Options", options, 0}},
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
