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
        check_report_list_free(&report->further);
    }
    LIST_FREE(reports);
}

void report_split_failures(check_report *report) {
    failure_list *further = &report->result.further;
    for (size_t index = 0; index < further->count; index++)
        LIST_PUSH(&report->further,
                  (check_report){.solver = report->solver, .result.failed = further->items[index]});
    LIST_FREE(further);
}

size_t report_failure_count(const check_report *report) {
    return report->result.failed ? 1 + report->further.count : 0;
}

check_report *report_of_failure(const check_report *report, size_t index) {
    return index == 0 ? (check_report *)report : &report->further.items[index - 1];
}

static const char *kind_name_of(const check_report *report) {
    return finding_kind_name(report->result.failed->seen.found.kind);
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

static void print_feature_row(FILE *out, int bit, const feature_record *record) {
    fprintf(out, "  %-18s%s%s%s %11s %11s", gb_feature_name(1U << bit),
            style_code(out, record->failed ? STYLE_RED : STYLE_GREEN), record->failed ? "FAILED" : "passed",
            style_code(out, STYLE_PLAIN), label_count(record->passed).text, label_count(record->failed).text);
    const char *separator = "   ";
    for (int fault = 0; record->faults >> fault; fault++) {
        if (!(record->faults >> fault & 1)) continue;
        fprintf(out, "%s%d", separator, fault + 1);
        separator = ", ";
    }
    fputc('\n', out);
}

static void print_every_failure(FILE *out, const check_report *report) {
    const char *bold = style_code(out, STYLE_BOLD), *plain = style_code(out, STYLE_PLAIN);
    size_t count = report_failure_count(report);
    for (size_t index = 0; index < count; index++)
        fprintf(out, "%s%s", index ? ", " : "", kind_name_of(report_of_failure(report, index)));
    fputs("\n\n", out);
    for (size_t index = 0; index < count; index++) {
        const check_report *one = report_of_failure(report, index);
        fprintf(out, "%sFault %zu of %zu: %s%s\n", bold, index + 1, count, kind_name_of(one), plain);
        print_failure(out, one);
        fputc('\n', out);
    }
    fprintf(out, "  %s%-24s %11s %11s   %s%s\n", bold, "Rule", "Maps right", "Maps wrong", "Faults", plain);
    for (int bit = 0; bit < FEATURE_COUNT; bit++) {
        const feature_record *record = &report->result.features[bit];
        if (record->passed + record->failed > 0) print_feature_row(out, bit, record);
    }
    fputs("  A fault that needs certain rules counts only against those.\n", out);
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
        fprintf(out, "%sFAILED%s   ", style_code(out, STYLE_RED), plain);
        if (report->kept_going) {
            print_every_failure(out, report);
        } else {
            fprintf(out, "%s\n\n", kind_name_of(report));
            print_failure(out, report);
        }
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
    json_object_set_new(object, "cause", json_text(failed->cause));
    json_object_set_new(object, "files", json_text_list(&report->saved));
    json_object_set_new(object, "page", json_text(report->page));
    json_object_set_new(object, "rules", rule_choices_to_json(&rules));
    json_object_set_new(object, "steps", json_integer((json_int_t)failed->asked.problem.steps.count));
    json_object_set_new(object, "repeatable", json_boolean(failed->repeatable));
    json_object_set_new(object, "printed", json_text(failed->seen.printed));
    add_query_to_json(object, failed);
    json_object_set_new(object, "suggested_options", json_text_list(&failed->suggested_options));
    rule_choices_free(&rules);
    text_list_free(&rows);
    return object;
}

/* A fault is given as its index in `failures`, where this solver's first is at `first_failure`. */
static json_t *feature_table_to_json(const check_result *result, size_t first_failure) {
    json_t *table = json_array();
    for (int bit = 0; bit < FEATURE_COUNT; bit++) {
        const feature_record *record = &result->features[bit];
        if (record->passed + record->failed == 0) continue;
        json_t *failures = json_array();
        for (size_t fault = 0; record->faults >> fault; fault++)
            if (record->faults >> fault & 1)
                json_array_append_new(failures, json_integer((json_int_t)first_failure + (json_int_t)fault));
        json_array_append_new(table, json_pack("{ss sI sI so}", "rule", gb_feature_name(1U << bit), "passed",
                                               (json_int_t)record->passed, "failed",
                                               (json_int_t)record->failed, "failures", failures));
    }
    return table;
}

static json_t *solver_to_json(const check_report *report, size_t first_failure) {
    const check_result *result = &report->result;
    json_t *features = json_array();
    for (int bit = 0; bit < FEATURE_COUNT; bit++)
        if (result->features[bit].passed > 0)
            json_array_append_new(features, json_text(gb_feature_name(1U << bit)));
    json_t *notes = json_text_list(&result->notes);
    if (report->skipped) json_array_append_new(notes, json_text(report->skipped));
    json_t *object =
        json_pack("{so ss sI sI sI so so}", "solver", json_text(report->solver->name), "status",
                  report->skipped  ? "skipped"
                  : result->failed ? "failed"
                                   : "passed",
                  "cases", (json_int_t)result->cases, "answers", (json_int_t)result->answers, "largest_cells",
                  (json_int_t)result->largest, "features", features, "notes", notes);
    json_object_set_new(object, "core_cases", json_integer((json_int_t)result->core_cases));
    json_object_set_new(object, "whole_core", json_boolean(result->whole_core && !report->skipped));
    if (report->kept_going)
        json_object_set_new(object, "rules", feature_table_to_json(result, first_failure));
    return object;
}

json_t *reports_to_json(const check_report_list *reports, uint64_t seed) {
    json_t *failures = json_array(), *solvers = json_array();
    for (size_t index = 0; index < reports->count; index++) {
        const check_report *report = &reports->items[index];
        json_array_append_new(solvers, solver_to_json(report, json_array_size(failures)));
        for (size_t fault = 0; fault < report_failure_count(report); fault++)
            json_array_append_new(failures, failure_to_json(report_of_failure(report, fault)));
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

/* A test case holds one failure, so each further fault is a test case of its own. */
static void write_junit_case(FILE *out, const check_report *report, size_t fault) {
    char *name = fault == 0 ? text_copy(report->solver->name)
                            : text_format("%s (fault %zu)", report->solver->name, fault + 1);
    fputs("    <testcase classname=\"gridbench.check\"", out);
    write_attribute(out, "name", name);
    fprintf(out, " time=\"%.3f\">\n", report->result.seconds);
    if (report->result.failed) write_junit_failure(out, report);
    if (report->skipped) {
        fputs("      <skipped", out);
        write_attribute(out, "message", report->skipped);
        fputs("/>\n", out);
    }
    fputs("    </testcase>\n", out);
    free(name);
}

void reports_write_junit(FILE *out, const check_report_list *reports) {
    size_t tests = 0, failures = 0, skipped = 0;
    double seconds = 0;
    for (size_t index = 0; index < reports->count; index++) {
        const check_report *report = &reports->items[index];
        tests += 1 + report->further.count;
        failures += report_failure_count(report);
        skipped += report->skipped != NULL;
        seconds += report->result.seconds;
    }
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"gridbench check\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n",
            tests, failures, skipped, seconds);
    for (size_t index = 0; index < reports->count; index++)
        for (size_t fault = 0; fault <= reports->items[index].further.count; fault++)
            write_junit_case(out, report_of_failure(&reports->items[index], fault), fault);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
