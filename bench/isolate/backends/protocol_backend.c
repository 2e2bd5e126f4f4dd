/* Talks to a long-lived program over its standard input and output. */
#include <stdarg.h>
#include <string.h>

#include "isolate/backends/backend.h"
#include "isolate/backends/protocol_text.h"
#include "support/clock.h"
#include "support/parse.h"

enum { MAX_ANSWER_BYTES = 1 << 27, MAX_IGNORED_LINES = 1 << 20, EXIT_SECONDS = 1, BANNER_SECONDS = 5 };

/* Two clocks may run at slightly different rates, as when the system's is being corrected. */
static const double CLOCK_SLACK = 1.001;

typedef struct {
    const char *keyword;
    char *rest;
} reply_line;

static void stop(runner *run) {
    if (run->child) process_finish(run->child, 0, NULL);
    run->child = NULL;
}

static void send_line(runner *run, const char *format, ...) PRINTF_LIKE(2);
static void send_line(runner *run, const char *format, ...) {
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    process_send(run->child, line, (size_t)length);
}

static bool report_end(runner *run, double seconds, run_error *fault) {
    process_result result;
    process_finish(run->child, EXIT_SECONDS, &result);
    run->child = NULL;
    run_error_from_child(&result, (run_limits){seconds, run->options.memory_limit, 0}, fault);
    process_result_free(&result);
    if (fault->kind != RUN_ERROR_HANG) return false;
    run_error plain = *fault;
    return run_error_set(fault, RUN_ERROR_HANG, "%s (does it flush its output after each line?)",
                         plain.detail);
}

static void stop_and_keep_printed(runner *run, double grace, run_error *fault) {
    process_result result;
    process_finish(run->child, grace, &result);
    run->child = NULL;
    run_error_keep_printed(&result, 0, fault);
    process_result_free(&result);
}

static bool report_bad_line(runner *run, const gb_error *error, run_error *fault) {
    stop_and_keep_printed(run, 0, fault);
    return run_error_set(fault, RUN_ERROR_BAD_OUTPUT, "in its output, %s", error->message);
}

/* The program has said what went wrong, and may have more to say on standard error. */
static bool report_error_line(runner *run, const char *reason, run_error *fault) {
    run_error_set(fault, RUN_ERROR_ERROR_STATUS, "%s", *reason ? reason : "reported an error");
    stop_and_keep_printed(run, EXIT_SECONDS, fault);
    return false;
}

static bool line_is(const reply_line *line, const char *keyword) {
    return strcmp(line->keyword, keyword) == 0;
}

/* Passes over empty lines and comments. */
static bool read_line(runner *run, double seconds, reply_line *line, run_error *fault) {
    *line = (reply_line){.keyword = ""};
    for (int ignored = 0; ignored < MAX_IGNORED_LINES; ignored++) {
        line->rest = process_read_line(run->child);
        if (!line->rest) return report_end(run, seconds, fault);
        line->keyword = protocol_next_word(&line->rest);
        if (line_is(line, "error")) return report_error_line(run, line->rest, fault);
        if (*line->keyword && *line->keyword != '#') return true;
    }
    return run_error_set(fault, RUN_ERROR_OUTPUT_FLOOD, "printed a million empty lines or comments");
}

/* Waits a little for the greeting after other lines, since a library may print a banner as it loads. */
static bool skip_banner(runner *run, reply_line *line) {
    process_allow(run->child, BANNER_SECONDS);
    for (int ignored = 0; ignored < MAX_IGNORED_LINES; ignored++) {
        line->rest = process_read_line(run->child);
        if (!line->rest) return false;
        line->keyword = protocol_next_word(&line->rest);
        if (line_is(line, "protocol")) return true;
    }
    return false;
}

static bool check_greeting(runner *run, reply_line *line, gb_error *error) {
    bool is_greeting = line_is(line, "protocol") || skip_banner(run, line);
    int64_t version;
    if (!is_greeting || !parse_integer(protocol_next_word(&line->rest), 1, INT32_MAX, &version, NULL))
        return fail(error, "the first line should be 'protocol %d'", PROTOCOL_VERSION);
    return version <= PROTOCOL_VERSION ||
           fail(error, "it asks for protocol %d, which needs a newer gridbench", (int)version);
}

/* Starts the program and reads its introduction, which is kept only if `about` is given. */
static bool start(runner *run, candidate *about, run_error *fault) {
    process_spec spec = backend_process_spec(run);
    spec.seconds = fmax(spec.seconds, START_SECONDS);
    spec.output_limit = MAX_ANSWER_BYTES;
    gb_error error;
    run->child = process_start(&spec, &error);
    if (!run->child) return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);

    send_line(run, "gridbench %d\n", PROTOCOL_VERSION);
    reply_line line;
    if (!read_line(run, spec.seconds, &line, fault)) return false;
    if (!check_greeting(run, &line, &error)) return report_bad_line(run, &error, fault);
    while (read_line(run, spec.seconds, &line, fault)) {
        if (line_is(&line, "ready")) {
            run->idle_bytes = process_resident_bytes(run->child);
            return true;
        }
        if (about && !protocol_read_property(line.keyword, line.rest, about, &error))
            return report_bad_line(run, &error, fault);
    }
    return false;
}

static bool describe(runner *run, candidate *solver, gb_error *error) {
    run_error fault = {0};
    if (!start(run, solver, &fault)) return run_error_to_error(&fault, error);
    return (solver->features & (GB_FOUR_MOVES | GB_EIGHT_MOVES)) ||
           fail(error, "its features have neither %s nor %s, so no world suits it",
                gb_feature_name(GB_FOUR_MOVES), gb_feature_name(GB_EIGHT_MOVES));
}

/* Sends the edit, or else the world, and waits for the program to take it in. */
static bool send_world_or_edit(runner *run, const gb_world *world, const gb_edit *change, uint64_t *ns,
                               run_error *fault) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) return run_error_set(fault, RUN_ERROR_NOT_RUN, "out of memory");
    uint32_t price_rules = run->solver->hears_price_rules ? GB_PRICE_RULES : run->solver->claimed_price_rules;
    if (change)
        protocol_write_edit(out, *change);
    else
        protocol_write_world(out, world, price_rules);
    fclose(out);
    process_send(run->child, text, size);
    free(text);

    double seconds = backend_load_seconds(run);
    process_allow(run->child, seconds);
    uint64_t started = clock_ns();
    reply_line line;
    if (!read_line(run, seconds, &line, fault)) return false;
    if (ns) *ns = clock_ns() - started;
    if (line_is(&line, "ready")) return true;
    if (line_is(&line, "declined"))
        return run_error_set(fault, RUN_ERROR_DECLINED, "%s does not support this world: %s",
                             run->solver->name, line.rest);
    gb_error error;
    gb_fail(&error, GB_INVALID, "'%.40s' stands where 'ready' should be", line.keyword);
    return report_bad_line(run, &error, fault);
}

static bool measure(runner *run, runner_memory *memory, run_error *fault) {
    (void)fault;
    size_t resident = process_resident_bytes(run->child);
    size_t held = resident > run->idle_bytes ? resident - run->idle_bytes : 0;
    if (held > run->peak_bytes) run->peak_bytes = held;
    *memory = (runner_memory){.held = held, .peak = run->peak_bytes, .estimated = true};
    return true;
}

static bool load(runner *run, const gb_world *world, runner_loaded *loaded, run_error *fault) {
    if (!run->child && !start(run, NULL, fault)) return false;
    run->peak_bytes = 0;
    return send_world_or_edit(run, world, NULL, loaded ? &loaded->prepare_ns : NULL, fault) &&
           (!loaded || measure(run, &loaded->memory, fault));
}

static bool edit(runner *run, gb_edit change, run_error *fault) {
    return send_world_or_edit(run, NULL, &change, NULL, fault);
}

static bool keep_answer(runner *run, const reply_line *line, runner_answer *answer, run_error *fault) {
    gb_error error;
    if (!protocol_read_answer(line->keyword, line->rest, run->solver->conventions, answer, &error))
        return report_bad_line(run, &error, fault);
    LIST_PUSH(&run->paths, (gb_cell *)answer->cells);
    return true;
}

/* The program's times so far all lie between `asked_ns`, when it had none of the queries, and now. */
static bool read_reported_time(runner *run, uint64_t asked_ns, run_error *fault) {
    reply_line line;
    if (!read_line(run, run->options.seconds, &line, fault)) return false;
    double passed_ns = (double)(clock_ns() - asked_ns);
    uint64_t ns = 0;
    gb_error error;
    if (!protocol_read_time(line.keyword, line.rest, &ns, &error)) return report_bad_line(run, &error, fault);
    run->reported_ns += ns;
    if ((double)run->reported_ns <= passed_ns * CLOCK_SLACK) return true;
    stop_and_keep_printed(run, 0, fault);
    return run_error_set(
        fault, RUN_ERROR_FALSE_TIME,
        "says that it took %s, but only %s had passed (is that in nanoseconds, for each query alone?)",
        label_duration((double)run->reported_ns).text, label_duration(passed_ns).text);
}

/* The queries are all sent at once, so that the program need not wait for us between two. */
static bool solve(runner *run, const gb_query *queries, size_t first, size_t count, run_error *fault) {
    uint64_t asked_ns = clock_ns();
    run->reported_ns = 0;
    for (const gb_query *query = queries; query < queries + count; query++)
        send_line(run, "query %d %d %d %d\n", query->start.row, query->start.col, query->goal.row,
                  query->goal.col);
    for (size_t i = 0; i < count; i++) {
        fault->step = i;
        process_allow(run->child, run->options.seconds);
        if (run->solver->times_itself && !read_reported_time(run, asked_ns, fault)) return false;
        reply_line line;
        if (!read_line(run, run->options.seconds, &line, fault) ||
            !keep_answer(run, &line, &run->answers[first + i], fault))
            return false;
    }
    return true;
}

static bool keep_event(runner *run, const reply_line *line, size_t max_events, runner_observation *seen,
                       gb_error *error) {
    gb_event event;
    if (!protocol_read_event(line->keyword, line->rest, &event, error)) return false;
    if (run->events.count < max_events)
        LIST_PUSH(&run->events, event);
    else if (max_events > 0)
        seen->events_dropped++;
    seen->events = run->events.items;
    seen->event_count = run->events.count;
    return true;
}

static bool observe(runner *run, gb_query query, size_t max_events, runner_observation *seen,
                    run_error *fault) {
    send_line(run, "%s %d %d %d %d\n", max_events ? "trace" : "count", query.start.row, query.start.col,
              query.goal.row, query.goal.col);
    process_allow(run->child, run->options.seconds);
    run->events.count = 0;
    for (reply_line line; read_line(run, run->options.seconds, &line, fault);) {
        if (run->solver->times_itself && line_is(&line, "took")) continue;
        bool is_event = line_is(&line, "reach") || line_is(&line, "expand");
        if (!is_event && !line_is(&line, "counters")) return keep_answer(run, &line, &seen->answer, fault);
        gb_error error;
        bool read = is_event ? keep_event(run, &line, max_events, seen, &error)
                             : protocol_read_counters(line.rest, &seen->counters, &error);
        if (!read) return report_bad_line(run, &error, fault);
    }
    return false;
}

const backend protocol_backend = {.load = load,
                                  .solve = solve,
                                  .measure = measure,
                                  .describe = describe,
                                  .edit = edit,
                                  .observe = observe,
                                  .stop = stop};
