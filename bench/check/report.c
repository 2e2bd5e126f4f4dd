#include "check/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "support/escape.h"
#include "support/files.h"
#include "support/resources.h"
#include "workload/write.h"

void check_report_list_free(check_report_list *reports) {
    for (check_report *report = reports->items; report != reports->items + reports->count; report++) {
        check_result_free(&report->result);
        text_list_free(&report->saved);
        free(report->skipped);
        free(report->replay);
        free(report->trace);
        free(report->page);
    }
    LIST_FREE(reports);
}

bool check_reports_passed(const check_report_list *reports) {
    for (size_t index = 0; index < reports->count; index++)
        if (reports->items[index].result.failed) return false;
    return true;
}

/* ---- Saving ------------------------------------------------------------------------------- */

static char *file_name_for(const check_report *report, const problem *instance, const char *role) {
    char name[33] = "";
    for (size_t length = 0; length + 1 < sizeof name && report->solver->name[length]; length++)
        name[length] =
            isalnum((unsigned char)report->solver->name[length]) ? report->solver->name[length] : '-';
    return text_format("%s-%s-%08" PRIx32 ".grid", name + strspn(name, "-"), role,
                       (uint32_t)problem_fingerprint(instance));
}

static bool write_case(const char *path, const problem *instance, const char *comment, gb_error *error) {
    /* The markers show `solve` and `trace` which query to ask. */
    problem marked = *instance;
    const step *last = &instance->steps.items[instance->steps.count - 1];
    marked.start = (marker){last->kind == STEP_QUERY, last->query.start};
    marked.goal = (marker){last->kind == STEP_QUERY, last->query.goal};
    output file;
    if (!output_open(&file, path, error)) return false;
    problem_write_native(&marked, comment, file.stream);
    return output_commit(&file, error);
}

static bool save_case(check_report *report, const char *folder, const problem *instance, const char *role,
                      const char *comment, gb_error *error) {
    char *name = file_name_for(report, instance, role);
    bool is_replay = instance->source && strcmp(path_name(instance->source), name) == 0;
    char *path = is_replay ? text_copy(instance->source) : path_join(folder, name);
    bool saved = is_replay || (folder_create(folder, error) && write_case(path, instance, comment, error));
    char *absolute = saved ? realpath(path, NULL) : NULL;
    if (saved) text_list_add(&report->saved, absolute ? absolute : path);
    free(absolute);
    free(name);
    free(path);
    return saved;
}

static void add_words(text_list *words, const text_list *more, size_t first) {
    for (size_t index = first; index < more->count; index++) text_list_add(words, more->items[index]);
}

/* What the replay and the trace have in common. */
static text_list begin_command(const check_report *report, const char *verb, size_t first_file,
                               const rerun_options *rerun) {
    text_list words = {0};
    text_list_take(&words, program_path());
    text_list_add(&words, verb);
    add_words(&words, &report->saved, first_file);
    add_words(&words, &report->solver->words, 0);
    add_words(&words, &rerun->flags, 0);
    return words;
}

static char *replay_command(const check_report *report, const rerun_options *rerun) {
    text_list words = begin_command(report, "check", 0, rerun);
    if (rerun->directory) {
        text_list_add(&words, "--directory");
        text_list_add(&words, rerun->directory);
    }
    text_list_add(&words, "--no-shrink");
    char *line = shell_join(&words);
    text_list_free(&words);
    return line;
}

static char *trace_command(const check_report *report, const rerun_options *rerun) {
    text_list words = begin_command(report, "trace", report->saved.count - 1, rerun);
    text_list_add(&words, "-o");
    text_list_add(&words, "page.html");
    char *line = shell_join(&words);
    text_list_free(&words);
    if (!rerun->directory) return line;
    /* `trace` has no --directory. */
    char *directory = shell_quote(rerun->directory), *moved = text_format("(cd %s && %s)", directory, line);
    free(directory);
    free(line);
    return moved;
}

bool report_save_failure(check_report *report, const char *folder, const rerun_options *rerun,
                         gb_error *error) {
    const failure *failed = report->result.failed;
    text_list_free(&report->saved);
    char *comment = text_format("%s: %s", report->solver->name, failed->seen.found.sentence);
    bool saved = true;
    for (size_t index = 0; index < failed->earlier.count && saved; index++)
        saved = save_case(report, folder, &failed->earlier.items[index].problem, "earlier", NULL, error);
    saved = saved && save_case(report, folder, &failed->asked.problem,
                               finding_kind_name(failed->seen.found.kind), comment, error);
    free(comment);
    if (!saved) return false;

    report->replay = replay_command(report, rerun);
    if (report->solver->kind != CANDIDATE_PROGRAM && failed->asked.mode != TRIAL_FIELDS)
        report->trace = trace_command(report, rerun);
    return true;
}

/* ---- Text --------------------------------------------------------------------------------- */

static void print_failure(FILE *out, const check_report *report) {
    failure_explain(out, report->result.failed);
    const char *bold = style_code(out, STYLE_BOLD), *plain = style_code(out, STYLE_PLAIN);
    if (!report->replay) return;
    fprintf(out, "%sSaved as%s      %s\n", bold, plain, report->saved.items[report->saved.count - 1]);
    if (report->page) fprintf(out, "%sWatch it%s      %s\n", bold, plain, report->page);
    fprintf(out, "%sReplay%s        %s\n", bold, plain, report->replay);
    if (report->trace) fprintf(out, "%sStep through%s  %s\n", bold, plain, report->trace);
}

void report_print(FILE *out, const check_report *report, int name_width) {
    const check_result *result = &report->result;
    const char *plain = style_code(out, STYLE_PLAIN);
    fprintf(out, "%-*s  ", name_width, report->solver->name);
    if (report->skipped) {
        fprintf(out, "%sskipped%s  %s\n", style_code(out, STYLE_YELLOW), plain, report->skipped);
        return;
    }
    if (result->failed) {
        fprintf(out, "%sFAILED%s   %s\n\n", style_code(out, STYLE_RED), plain,
                finding_kind_name(result->failed->seen.found.kind));
        print_failure(out, report);
        fputc('\n', out);
    } else {
        fprintf(out, "%spassed%s   %s %s on %s %s of up to %s cells, in %.1f s\n",
                style_code(out, STYLE_GREEN), plain, label_count(result->answers).text,
                result->answers == 1 ? "answer" : "answers", label_count(result->cases).text,
                result->cases == 1 ? "map" : "maps", label_count(result->largest).text, result->seconds);
    }
    for (size_t index = 0; index < result->notes.count; index++)
        fprintf(out, "  note: %s\n", result->notes.items[index]);
}

/* ---- JSON --------------------------------------------------------------------------------- */

static void add_query_to_json(json_t *object, const failure *failed) {
    const problem *instance = &failed->asked.problem;
    const step *last = &instance->steps.items[instance->steps.count - 1];
    if (last->kind != STEP_QUERY || failed->asked.mode == TRIAL_FIELDS) return;
    gb_world *world = trial_world_at(&failed->asked, instance->steps.count);
    reference *search = reference_create(world);
    route best = {0};
    json_object_set_new(object, "from", json_cell(last->query.start));
    json_object_set_new(object, "to", json_cell(last->query.goal));
    json_object_set_new(object, "path", json_cells(failed->seen.path.items, failed->seen.path.count));
    json_object_set_new(object, "best_cost", json_quantity(reference_route(search, last->query, &best)));
    json_object_set_new(object, "best_path", json_cells(best.items, best.count));
    LIST_FREE(&best);
    reference_destroy(search);
    gb_world_destroy(world);
}

static json_t *failure_to_json(const check_report *report) {
    const failure *failed = report->result.failed;
    text_list rows = {0};
    failure_draw_rows(failed, &rows);
    rule_choices rules = world_rule_choices(failed->asked.problem.world, false);
    json_t *object = json_object();
    json_object_set_new(object, "solver", json_text(report->solver->name));
    json_object_set_new(object, "kind", json_text(finding_kind_name(failed->seen.found.kind)));
    json_object_set_new(object, "map", json_text_list(&rows));
    json_object_set_new(object, "replay", json_text(report->replay));
    json_object_set_new(object, "message", json_text(failed->seen.found.sentence));
    json_object_set_new(object, "cause", json_text(failure_likely_cause(failed)));
    json_object_set_new(object, "files", json_text_list(&report->saved));
    json_object_set_new(object, "page", json_text(report->page));
    json_object_set_new(object, "rules", rule_choices_to_json(&rules));
    json_object_set_new(object, "steps", json_integer((json_int_t)failed->asked.problem.steps.count));
    json_object_set_new(object, "repeatable", json_boolean(failed->repeatable));
    json_object_set_new(object, "printed", json_text(failed->seen.printed));
    add_query_to_json(object, failed);
    rule_choices_free(&rules);
    text_list_free(&rows);
    return object;
}

static json_t *solver_to_json(const check_report *report) {
    const check_result *result = &report->result;
    json_t *features = json_array();
    for (uint32_t feature = 1; feature & GB_EVERY_FEATURE; feature <<= 1)
        if (result->features & feature) json_array_append_new(features, json_text(gb_feature_name(feature)));
    json_t *notes = json_text_list(&result->notes);
    if (report->skipped) json_array_append_new(notes, json_text(report->skipped));
    return json_pack("{so ss sI sI sI so so}", "solver", json_text(report->solver->name), "status",
                     report->skipped  ? "skipped"
                     : result->failed ? "failed"
                                      : "passed",
                     "cases", (json_int_t)result->cases, "answers", (json_int_t)result->answers,
                     "largest_cells", (json_int_t)result->largest, "features", features, "notes", notes);
}

json_t *reports_to_json(const check_report_list *reports, uint64_t seed) {
    json_t *failures = json_array(), *solvers = json_array();
    for (size_t index = 0; index < reports->count; index++) {
        json_array_append_new(solvers, solver_to_json(&reports->items[index]));
        if (reports->items[index].result.failed)
            json_array_append_new(failures, failure_to_json(&reports->items[index]));
    }
    /* The seed is text, since it may be larger than the integers that JSON's readers hold. */
    return json_pack("{sb so so so}", "passed", check_reports_passed(reports), "failures", failures,
                     "solvers", solvers, "seed", json_sprintf("%" PRIu64, seed));
}

/* ---- JUnit -------------------------------------------------------------------------------- */

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    write_markup_text(out, value);
    fputc('"', out);
}

static void write_junit_failure(FILE *out, const check_report *report) {
    fputs("      <failure", out);
    write_attribute(out, "type", finding_kind_name(report->result.failed->seen.found.kind));
    write_attribute(out, "message", report->result.failed->seen.found.sentence);
    fputc('>', out);
    char *explanation = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&explanation, &size);
    if (text) {
        print_failure(text, report);
        fclose(text);
        write_markup_text(out, explanation);
        free(explanation);
    }
    fputs("</failure>\n", out);
}

void reports_write_junit(FILE *out, const check_report_list *reports) {
    size_t failures = 0, skipped = 0;
    double seconds = 0;
    for (size_t index = 0; index < reports->count; index++) {
        failures += reports->items[index].result.failed != NULL;
        skipped += reports->items[index].skipped != NULL;
        seconds += reports->items[index].result.seconds;
    }
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"gridbench check\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n",
            reports->count, failures, skipped, seconds);
    for (size_t index = 0; index < reports->count; index++) {
        const check_report *report = &reports->items[index];
        fputs("    <testcase classname=\"gridbench.check\"", out);
        write_attribute(out, "name", report->solver->name);
        fprintf(out, " time=\"%.3f\">\n", report->result.seconds);
        if (report->result.failed) write_junit_failure(out, report);
        if (report->skipped) {
            fputs("      <skipped", out);
            write_attribute(out, "message", report->skipped);
            fputs("/>\n", out);
        }
        fputs("    </testcase>\n", out);
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
}
