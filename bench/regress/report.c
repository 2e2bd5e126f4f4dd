#include "regress/report.h"

#include <string.h>

#include "regress/history.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"
#include "support/terminal.h"

/* Finding the modules is quick, where importing them is not. */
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
    char *found = NULL;
    for (size_t i = 0; !found && i < folders.count; i++) {
        char *python = path_join(folders.items[i], "python3");
        if (*folders.items[i] && has_modules(python)) found = text_copy(python);
        free(python);
    }
    text_list_free(&folders);
    return found;
}

/* The trends, and beside them the newest run in full. */
static bool add_history(const char *folder, const char *scratch, text_list *options, text_list *runs,
                        gb_error *error) {
    run_history history;
    char *summary = path_join(scratch, "history.json");
    bool done = history_load(folder, &history, error) && json_save(summary, history_json(&history), error);
    for (size_t i = 0; i < history.skipped.count; i++) print_warning("skipped %s", history.skipped.items[i]);
    if (done) {
        text_list_take(options, text_format("--history=%s", summary));
        text_list_take(runs, path_join(folder, history.entries.items[history.entries.count - 1].name));
    }
    history_free(&history);
    free(summary);
    return done;
}

/* A pipe can be read only once, so what came from one is handed on as a copy. */
static bool add_run(const char *path, const char *scratch, text_list *runs, gb_error *error) {
    run_file run;
    if (!run_file_load(path, &run, error)) return false;
    bool piped = strcmp(path, "-") == 0 || !path_is_file(path) || text_starts_with(path, "/dev/");
    char *readable = piped ? text_format("%s/run-%zu.json", scratch, runs->count + 1) : text_copy(path);
    bool done = !piped || run_file_save(&run, readable, error);
    text_list_take(runs, readable);
    run_file_free(&run);
    return done;
}

static bool add_inputs(const text_list *inputs, const char *scratch, text_list *argv, gb_error *error) {
    text_list runs = {0};
    bool done = true, has_history = false;
    for (size_t i = 0; done && i < inputs->count; i++) {
        const char *input = inputs->items[i];
        if (!path_is_folder(input)) {
            done = add_run(input, scratch, &runs, error);
        } else {
            done = has_history ? fail(error, "%s is a second folder: a report draws one history", input)
                               : add_history(input, scratch, argv, &runs, error);
            has_history = true;
        }
    }
    text_list_add(argv, "--");
    for (size_t i = 0; i < runs.count; i++) text_list_add(argv, runs.items[i]);
    text_list_free(&runs);
    return done;
}

static bool draw(text_list *argv, FILE *out, gb_error *error) {
    char *python = find_python();
    if (!python)
        return fail(
            error, "drawing needs Python 3.10 or later with matplotlib, NumPy and Jinja2 (Debian and Ubuntu: "
                   "python3-matplotlib python3-numpy python3-jinja2)");
    free(argv->items[0]);
    argv->items[0] = python;
    char *environment[] = {"PYTHONIOENCODING=utf-8:replace", "MPLBACKEND=agg", NULL};
    char *findings = NULL;
    bool done =
        process_check(&(process_spec){.argv = argv->items, .environment = environment}, &findings, error);
    if (done) {
        char *printable = text_printable(findings, strlen(findings));
        fputs(printable, out);
        free(printable);
    }
    free(findings);
    return done;
}

bool report_write(const text_list *inputs, const char *folder, FILE *out, gb_error *error) {
    char *scratch = process_scratch_folder(error);
    if (!scratch) return false;
    text_list argv = {0};
    text_list_add(&argv, "python3");
    text_list_add(&argv, "-B");
    text_list_take(&argv, resource_path("reports/draw.py"));
    text_list_take(&argv, text_format("--output=%s", folder));
    bool done =
        add_inputs(inputs, scratch, &argv, error) && folder_create(folder, error) && draw(&argv, out, error);
    text_list_free(&argv);
    folder_remove(scratch);
    free(scratch);
    return done;
}
