#include "regress/report.h"

#include <string.h>

#include "measure/merge.h"
#include "measure/plan.h"
#include "measure/ranking.h"
#include "measure/set_verdicts.h"
#include "measure/verdicts.h"
#include "regress/history.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"

static const char PAGE[] = "index.html";

/* The modules are only looked for, because importing them is slow. */
static bool has_modules(char *python) {
    char *argv[] = {python, "-c",
                    "import sys, importlib.util as u; sys.exit(sys.version_info < (3, 10) or "
                    "not all(map(u.find_spec, ['matplotlib', 'numpy', 'jinja2'])))",
                    NULL};
    return path_is_file(python) && process_check(&(process_spec){.argv = argv, .seconds = 30}, NULL, NULL);
}

/* The first python3 on PATH is often not the one that has the distribution's packages. */
static char *find_python(void) {
    const char *path = getenv("PATH");
    text_list folders = {0};
    text_list_split(&folders, path ? path : "", ':');
    text_list_add(&folders, "/usr/bin");
    char *chosen = NULL;
    for (size_t i = 0; !chosen && i < folders.count; i++) {
        char *python = path_join(folders.items[i], "python3");
        if (*folders.items[i] && has_modules(python)) chosen = text_copy(python);
        free(python);
    }
    text_list_free(&folders);
    return chosen;
}

/* What the drawing code is handed. */
typedef struct {
    json_t *runs;         /* for each run, its path, its content and the index of its pool */
    json_t *history;      /* NULL without one */
    LIST(run_file) pools; /* each holds runs that may be treated as one */
} report_input;

static bool add_run(report_input *input, const char *path, gb_error *error) {
    run_file run;
    if (!run_file_load(path, &run, error)) return false;
    size_t pool = 0;
    while (pool < input->pools.count && !can_pool_runs(&input->pools.items[pool], &run)) pool++;

    /* A pipe has no name worth showing. */
    bool piped = strcmp(path, "-") == 0 || !path_is_file(path) || text_starts_with(path, "/dev/");
    json_t *name = piped ? json_sprintf("run-%zu.json", json_array_size(input->runs) + 1) : json_text(path);
    json_array_append_new(
        input->runs, json_pack("{so sO sI}", "path", name, "content", run.json, "pool", (json_int_t)pool));
    if (pool == input->pools.count) {
        LIST_PUSH(&input->pools, run);
        return true;
    }
    bool done = pool_runs(&input->pools.items[pool], &run, error);
    run_file_free(&run);
    return done;
}

/* A history gives its trends, and its newest run is drawn in full. */
static bool add_history(report_input *input, const char *folder, gb_error *error) {
    if (input->history) return fail(error, "%s is a second folder: a report draws one history", folder);
    run_history history;
    bool done = history_load(folder, &history, error);
    if (done) {
        input->history = history_json(&history);
        char *newest = path_join(folder, history.entries.items[history.entries.count - 1].name);
        done = add_run(input, newest, error);
        free(newest);
    }
    history_free(&history);
    return done;
}

static bool check_baseline(const report_input *input, const char *baseline, gb_error *error) {
    text_list timed = {0};
    for (size_t pool = 0; pool < input->pools.count; pool++) {
        const run_file *run = &input->pools.items[pool];
        for (size_t i = 0; i < run->results.count; i++) {
            const run_result *result = &run->results.items[i];
            if (has_timing(result, TIMING_QUERY) && !text_list_has(&timed, result->solver))
                text_list_add(&timed, result->solver);
        }
    }
    bool is_timed = text_list_has(&timed, baseline);
    char *names = text_list_join(&timed, ", ");
    if (!is_timed)
        gb_fail(error, GB_INVALID, "--baseline: no solver named '%s' was timed. Those that were: %s",
                baseline, timed.count > 0 ? names : "none");
    free(names);
    text_list_free(&timed);
    return is_timed;
}

static json_t *tuned_solvers_json(void) {
    text_list names = {0};
    plan_expand_group("tuned", &names);
    json_t *json = json_text_list(&names);
    text_list_free(&names);
    return json;
}

/* Writes the one file that reports/draw.py reads. */
static bool save_input(const text_list *paths, const char *baseline, const char *input_path,
                       gb_error *error) {
    report_input input = {.runs = json_array()};
    bool done = true;
    for (size_t i = 0; done && i < paths->count; i++) {
        const char *path = paths->items[i];
        done = path_is_folder(path) ? add_history(&input, path, error) : add_run(&input, path, error);
    }
    if (done && baseline) done = check_baseline(&input, baseline, error);
    json_t *verdicts = json_array(), *sets = json_array();
    for (size_t i = 0; i < input.pools.count; i++) {
        json_array_append_new(verdicts, verdicts_json(&input.pools.items[i]));
        if (baseline) json_array_append_new(sets, set_verdicts_json(&input.pools.items[i], baseline));
        run_file_free(&input.pools.items[i]);
    }
    LIST_FREE(&input.pools);
    json_t *whole =
        json_pack("{so so? so so so so}", "runs", input.runs, "history", input.history, "verdicts", verdicts,
                  "baseline", json_text(baseline), "sets", sets, "tuned", tuned_solvers_json());
    if (done) return json_save(input_path, whole, error);
    json_decref(whole);
    return false;
}

static bool draw(const char *input_path, const char *folder, char **findings, gb_error *error) {
    char *python = find_python();
    if (!python)
        return fail(
            error, "drawing needs Python 3.10 or later with matplotlib, NumPy and Jinja2 (Debian and Ubuntu: "
                   "python3-matplotlib python3-numpy python3-jinja2)");
    text_list argv = {0};
    text_list_take(&argv, python);
    text_list_add(&argv, "-B");
    text_list_take(&argv, resource_path("reports/draw.py"));
    text_list_take(&argv, text_format("--input=%s", input_path));
    text_list_take(&argv, text_format("--output=%s", folder));
    char *environment[] = {"PYTHONIOENCODING=utf-8:replace", "MPLBACKEND=agg", NULL};
    bool done =
        process_check(&(process_spec){.argv = argv.items, .environment = environment}, findings, error);
    text_list_free(&argv);
    return done;
}

/* The page comes last, so that it never links to a table or a figure that is not there yet. */
static bool publish(const char *drawn, const char *folder, gb_error *error) {
    text_list names = {0};
    bool done = folder_list(drawn, &names, error);
    for (size_t i = 0; done && i < names.count; i++)
        if (strcmp(names.items[i], PAGE) != 0) done = file_copy_between(drawn, folder, names.items[i], error);
    text_list_free(&names);
    return done && file_copy_between(drawn, folder, PAGE, error);
}

static void print_findings(const char *findings, const char *folder, FILE *out) {
    char *page = path_join(folder, PAGE), *text = text_format("%s\nReport: %s\n", findings, page);
    char *printable = text_printable(text, strlen(text));
    fputs(printable, out);
    free(printable);
    free(text);
    free(page);
}

/* It is drawn in a scratch folder, so that a failure leaves an earlier report as it was. */
bool report_write(const text_list *inputs, const char *baseline, const char *folder, FILE *out,
                  gb_error *error) {
    char *scratch = process_scratch_folder(error);
    if (!scratch) return false;
    char *input_path = path_join(scratch, "input.json"), *drawn = path_join(scratch, "report"),
         *findings = NULL;
    bool done = save_input(inputs, baseline, input_path, error) && folder_create(folder, error) &&
                draw(input_path, drawn, &findings, error) && publish(drawn, folder, error);
    if (done) print_findings(findings, folder, out);
    folder_remove(scratch);
    free(findings);
    free(drawn);
    free(input_path);
    free(scratch);
    return done;
}
