#include "testing.h"

#include <string.h>

#include "check/finding.h"
#include "isolate/runner.h"
#include "isolate/worker/heap.h"
#include "support/process.h"

enum { ROW_LENGTH = 6, TRIGGER_STEP = 2, MEGABYTE = 1 << 20 };

static const char FAULTY_SOURCE[] = "tests/isolate/plugins/faulty.c";
static const gb_query along_the_row[] = {
    {{0, 0}, {0, 5}}, {{0, 1}, {0, 5}}, {{0, 2}, {0, 5}}, {{0, 3}, {0, 5}}};

static candidate *faulty;
static gb_world *row, *zorb;
static gb_error error;
static run_error fault;

static candidate *opened(candidate *solver) {
    if (!solver) fail_msg("%s", error.message);
    return solver;
}

static void assert_mentions(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' lacks '%s'", text, part);
}

static void assert_went_well(bool succeeded) {
    if (!succeeded)
        fail_msg("%s: %s\n%s", finding_kind_name((finding_kind)fault.kind), fault.detail, fault.printed);
}

static int set_up(void **state) {
    (void)state;
    const char *program = getenv("GRIDBENCH");
    setenv("GRIDBENCH_WORKER", program ? program : "build/gridbench", true);
    faulty = opened(candidate_open(FAULTY_SOURCE, NULL, &error));
    gb_world_create(1, ROW_LENGTH, &row, NULL);
    gb_world_create(5, 5, &zorb, NULL);
    const gb_cell walls[] = {{1, 3}, {2, 2}, {3, 0}, {4, 4}};
    for (size_t i = 0; i < COUNT_OF(walls); i++) gb_world_block(zorb, walls[i], NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    candidate_close(faulty);
    gb_world_destroy(row);
    gb_world_destroy(zorb);
    return 0;
}

/* Loads, asks and unloads; whatever went wrong is left in `fault`. */
static void walk_the_row(runner *run) {
    const runner_answer *answers;
    if (!runner_load(run, row, GB_TASK_PATHS, NULL, &fault)) return;
    bool solved = runner_solve(run, along_the_row, COUNT_OF(along_the_row), &answers, &fault);
    for (size_t i = 0; i < (solved ? COUNT_OF(along_the_row) : fault.step); i++) {
        assert_int_equal(answers[i].length, ROW_LENGTH - i);
        assert_int_equal(answers[i].cells[0].col, i);
    }
    if (solved) runner_unload(run, &fault);
}

typedef struct {
    const char *action;
    run_error_kind kind;
    size_t step;
    const char *detail;
} expectation;

static void expect(const candidate *solver, expectation expected) {
    setenv("FAULT", expected.action, true);
    runner_options options = {.seconds = expected.kind == RUN_ERROR_HANG ? 0.1 : 30,
                              .memory_limit = (size_t)100 * MEGABYTE};
    runner *run = runner_create(solver, &options);
    runner_guard_front(run, strcmp(expected.action, "read-before") == 0);
    walk_the_row(run);
    if (fault.kind != expected.kind || (expected.kind != RUN_ERROR_NONE && fault.step != expected.step))
        fail_msg("%s: %s at step %zu: %s", expected.action, finding_kind_name((finding_kind)fault.kind),
                 fault.step, fault.detail);
    assert_mentions(fault.detail, expected.detail);
    unsetenv("FAULT");
    runner_destroy(run);
}

static void every_run_error_is_named_and_tied_to_its_query(void **state) {
    (void)state;
    static const expectation expectations[] = {
        {"abort", RUN_ERROR_CRASH, TRIGGER_STEP, "SIGABRT"},
        {"null", RUN_ERROR_CRASH, TRIGGER_STEP, "SEGV"},
        {"exit", RUN_ERROR_EXIT, TRIGGER_STEP, "status 0"},
        {"recurse", RUN_ERROR_STACK_OVERFLOW, TRIGGER_STEP, "stack"},
        {"print", RUN_ERROR_STRAY_PRINT, TRIGGER_STEP, "'made it here'"},
        {"write", RUN_ERROR_STRAY_PRINT, TRIGGER_STEP, "'raw'"},
        {"flood", RUN_ERROR_OUTPUT_FLOOD, TRIGGER_STEP, "megabyte"},
        {"spin", RUN_ERROR_HANG, TRIGGER_STEP, "100 ms"},
        {"sleep", RUN_ERROR_HANG, TRIGGER_STEP, "100 ms"},
        {"hog", RUN_ERROR_MEMORY, TRIGGER_STEP, "100 MiB"},
        {"greed", RUN_ERROR_MEMORY, TRIGGER_STEP, "1.00 GiB"},
        {"write-tiles", RUN_ERROR_INPUT_WRITE, TRIGGER_STEP, "world->tiles"},
        {"write-world", RUN_ERROR_INPUT_WRITE, TRIGGER_STEP, "the world"},
        {"read-after", RUN_ERROR_BORDER_READ, TRIGGER_STEP, "past the end"},
        {"read-before", RUN_ERROR_BORDER_READ, TRIGGER_STEP, "before the start"},
        {"overrun-path", RUN_ERROR_PATH_OVERRUN, TRIGGER_STEP, "outside the path"},
        {"underrun-path", RUN_ERROR_PATH_OVERRUN, TRIGGER_STEP, "before the first cell"},
        {"endless-path", RUN_ERROR_PATH_OVERRUN, TRIGGER_STEP, "cycle"},
        {"length", RUN_ERROR_PATH_OVERRUN, TRIGGER_STEP, "1000"},
        {"status", RUN_ERROR_ERROR_STATUS, TRIGGER_STEP, "status 3"},
        {"leak", RUN_ERROR_LEAK, RUN_ERROR_NO_STEP, "24 B"},
        {"leak-malloc", RUN_ERROR_LEAK, RUN_ERROR_NO_STEP, "malloc"},
        {"abort-in-prepare", RUN_ERROR_CRASH, RUN_ERROR_NO_STEP, "SIGABRT"},
        {"chatter", RUN_ERROR_NONE, 0, ""},
        {"cache", RUN_ERROR_NONE, 0, ""},
    };
    for (size_t i = 0; i < COUNT_OF(expectations); i++) expect(faulty, expectations[i]);
    /* A sanitizer takes the place of the red zones, and sees only the code that was built for it. */
    if (!heap_is_sanitized())
        expect(faulty, (expectation){"overrun-block", RUN_ERROR_CRASH, TRIGGER_STEP, "block of 24 bytes"});
}

static void a_sanitizer_report_names_the_line(void **state) {
    (void)state;
    candidate *solver = opened(candidate_open(FAULTY_SOURCE, &(candidate_options){.sanitize = true}, &error));
    expect(solver, (expectation){"use-after-free", RUN_ERROR_CRASH, TRIGGER_STEP, "heap-use-after-free"});
    assert_mentions(fault.printed, "faulty.c:");
    expect(solver, (expectation){"leak-malloc", RUN_ERROR_LEAK, RUN_ERROR_NO_STEP, "24 B"});
    expect(solver, (expectation){"nothing", RUN_ERROR_NONE, 0, ""});
    candidate_close(solver);
}

static void a_runner_goes_on_after_a_crash_or_a_refusal(void **state) {
    (void)state;
    runner *run = runner_create(faulty, NULL);
    setenv("FAULT", "abort", true);
    walk_the_row(run);
    assert_int_equal(fault.kind, RUN_ERROR_CRASH);
    unsetenv("FAULT");
    assert_false(runner_load(run, zorb, GB_TASK_PATHS, NULL, &fault));
    assert_int_equal(fault.kind, RUN_ERROR_DECLINED);
    assert_mentions(fault.detail, "it has several rows");
    walk_the_row(run);
    assert_int_equal(fault.kind, RUN_ERROR_NONE);
    runner_destroy(run);
}

static candidate *open_with_descriptor(const char *shape) {
    setenv("FAULT", shape, true);
    candidate *solver = candidate_open(faulty->library, NULL, &error);
    unsetenv("FAULT");
    return solver;
}

static void descriptors_of_other_sizes_load_and_those_of_another_abi_do_not(void **state) {
    (void)state;
    candidate *shorter = opened(open_with_descriptor("shorter")),
              *longer = opened(open_with_descriptor("longer"));
    assert_false(shorter->computes_fields);
    assert_true(longer->computes_fields);
    expect(shorter, (expectation){"shorter", RUN_ERROR_NONE, 0, ""});
    expect(longer, (expectation){"longer", RUN_ERROR_NONE, 0, ""});
    candidate_close(shorter);
    candidate_close(longer);

    const char *refusals[][2] = {
        {"too-short", "too short"}, {"other-abi", "ABI 2"}, {"abort-in-descriptor", "SIGABRT"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_null(open_with_descriptor(refusals[i][0]));
        assert_mentions(error.message, refusals[i][1]);
    }
}

static void memory_from_malloc_is_reported_as_an_estimate(void **state) {
    (void)state;
    setenv("FAULT", "hold", true);
    runner *run = runner_create(faulty, &(runner_options){.for_timing = true});
    runner_loaded loaded;
    assert_went_well(runner_load(run, row, GB_TASK_FIELDS, &loaded, &fault));
    unsetenv("FAULT");
    assert_true(loaded.memory.estimated);
    assert_true(loaded.memory.held >= MEGABYTE && loaded.memory.held <= MEGABYTE + 8192);

    const double *distances;
    assert_went_well(
        runner_field(run, &(gb_field_query){&(gb_cell){0, 1}, 1, GB_FROM_SOURCES}, &distances, NULL, &fault));
    assert_true(distances[0] == 1 && distances[ROW_LENGTH - 1] == 4);
    runner_destroy(run);
}

/* The worked example: six moves, and eight once two cells are blocked. */
static void answer_on_zorb(const candidate *solver, bool in_process, int threads) {
    const gb_query query = {{1, 2}, {4, 3}};
    const runner_step steps[] = {{.query = query},
                                 {.is_edit = true, .edit = {{4, 2}, GB_TILE_WALL, 1}},
                                 {.query = query},
                                 {.query = {{0, 0}, {0, 1}}}};
    runner *run = runner_create(solver, &(runner_options){.in_process = in_process});
    const runner_answer *answers;
    assert_went_well(runner_load(run, zorb, GB_TASK_PATHS, NULL, &fault));
    assert_went_well(runner_solve(run, &query, 1, &answers, &fault));
    assert_int_equal(answers[0].length, 7);
    assert_true(gb_same_cell(answers[0].cells[6], query.goal));

    runner_observation seen;
    assert_int_equal(runner_observe(run, query, 3, &seen, &fault), solver->observable);
    if (solver->observable) {
        assert_true(seen.counters.expanded > 3 && seen.event_count == 3 && seen.events_dropped > 0);
        assert_true(gb_same_cell(seen.events[0].state.cell, query.start));
        assert_int_equal(seen.answer.length, 7);
    }

    runner_timing timing;
    assert_went_well(runner_edit(run, (gb_edit){{3, 2}, GB_TILE_WALL, 1}, &fault));
    assert_went_well(runner_time(run, steps, COUNT_OF(steps), threads, &timing, &fault));
    assert_true(timing.answers[0].length == 7 && timing.answers[2].length == 9 &&
                timing.answers[3].length == 2);
    assert_true(timing.ns > timing.edit_ns && timing.edit_ns > 0);
    assert_went_well(runner_unload(run, &fault));
    runner_destroy(run);
}

static void every_way_in_gives_the_same_answers(void **state) {
    (void)state;
    candidate_list solvers = {0};
    LIST_PUSH(&solvers, opened(candidate_open("flat-bfs", NULL, &error)));
    LIST_PUSH(&solvers, opened(candidate_open("docs/examples/astar.c", NULL, &error)));
    LIST_PUSH(&solvers,
              opened(candidate_open_release(getenv("GRIDBENCH_WORKER"), "csr-astar", NULL, &error)));
    for (size_t i = 0; i < solvers.count; i++) {
        answer_on_zorb(solvers.items[i], false, 1);
        answer_on_zorb(solvers.items[i], false, 2);
        answer_on_zorb(solvers.items[i], true, 1);
    }
    char *python = process_find("python3");
    if (python) {
        LIST_PUSH(&solvers,
                  opened(candidate_open_protocol("python3 docs/examples/dijkstra.py", NULL, &error)));
        answer_on_zorb(solvers.items[solvers.count - 1], false, 1);
    }
    free(python);
    candidate_list_close(&solvers);
}

static void prints_can_be_allowed(void **state) {
    (void)state;
    setenv("FAULT", "print", true);
    runner *lenient = runner_create(faulty, &(runner_options){.allow_prints = true});
    walk_the_row(lenient);
    unsetenv("FAULT");
    assert_int_equal(fault.kind, RUN_ERROR_NONE);
    runner_destroy(lenient);
}

/* Asks for 0,0 -> 0,2 on the row, and gives the length of the answer. */
static size_t ask_command(candidate *solver, run_error_kind kind, const char *detail) {
    runner *run =
        runner_create(opened(solver), &(runner_options){.seconds = kind == RUN_ERROR_HANG ? 0.1 : 30});
    const runner_answer *answers;
    bool answered = runner_load(run, row, GB_TASK_PATHS, NULL, &fault) &&
                    runner_solve(run, &(gb_query){{0, 0}, {0, 2}}, 1, &answers, &fault);
    if (fault.kind != kind)
        fail_msg("%s: %s: %s", solver->name, finding_kind_name((finding_kind)fault.kind), fault.detail);
    assert_mentions(fault.detail, detail);
    size_t length = answered ? answers[0].length : 0;
    runner_destroy(run);
    candidate_close(solver);
    return length;
}

static void a_labyrinth_program_is_read_loosely_but_not_guessed_at(void **state) {
    (void)state;
    static const expectation programs[] = {
        {"test \"$(cat)\" = '1 6\nA.B...' && printf 'YES\\n2\\nRR\\n'", RUN_ERROR_NONE, 3, ""},
        {"echo thinking >&2; printf '\\n YES \\r\\n\\t2 R R'", RUN_ERROR_NONE, 3, ""},
        {"echo NO", RUN_ERROR_NONE, 0, ""},
        {"true", RUN_ERROR_BAD_OUTPUT, 0, "ended where YES or NO"},
        {"echo debug YES 2 RR", RUN_ERROR_BAD_OUTPUT, 0, "'debug'"},
        {"echo YES RR", RUN_ERROR_BAD_OUTPUT, 0, "the length"},
        {"echo YES 2 RX", RUN_ERROR_BAD_OUTPUT, 0, "'RX'"},
        {"echo NO 0", RUN_ERROR_BAD_OUTPUT, 0, "after NO"},
        {"echo NO; exit 3", RUN_ERROR_EXIT, 0, "status 3"},
        {"kill -SEGV $$", RUN_ERROR_CRASH, 0, "SIGSEGV"},
        {"yes", RUN_ERROR_OUTPUT_FLOOD, 0, "printed"},
        {"sleep 60", RUN_ERROR_HANG, 0, "100 ms"},
        {"no-such-program 'x'", RUN_ERROR_NOT_RUN, 0, "not found"},
    };
    for (const expectation *program = programs; program < programs + COUNT_OF(programs); program++)
        assert_int_equal(ask_command(candidate_open_program(program->action, NULL, &error), program->kind,
                                     program->detail),
                         program->step);
}

static void a_protocol_program_is_held_to_the_protocol(void **state) {
    (void)state;
    static const expectation replies[] = {
        {"ready\\n# a comment\\n\\n path ? 0 0  0 1 0 2\\r", RUN_ERROR_NONE, 3, ""},
        {"ready\\nnone", RUN_ERROR_NONE, 0, ""},
        {"declined too narrow", RUN_ERROR_DECLINED, 0, "too narrow"},
        {"hello", RUN_ERROR_BAD_OUTPUT, 0, "'hello' stands where 'ready'"},
        {"ready\\npath 2 0 0 0", RUN_ERROR_BAD_OUTPUT, 0, "a column"},
        {"ready\\npath two 0 0", RUN_ERROR_BAD_OUTPUT, 0, "a cost"},
        {"ready\\npath 2 0 99999999999", RUN_ERROR_BAD_OUTPUT, 0, "a column"},
        {"ready", RUN_ERROR_HANG, 0, "flush"},
    };
    for (const expectation *reply = replies; reply < replies + COUNT_OF(replies); reply++) {
        char *line =
            text_format("printf 'protocol 1\\nfeatures four-moves\\nready\\n%s\\n'; sleep 60", reply->action);
        assert_int_equal(ask_command(candidate_open_protocol(line, NULL, &error), reply->kind, reply->detail),
                         reply->step);
        free(line);
    }
    const char *refusals[][2] = {{"echo protocol 2", "newer gridbench"},
                                 {"echo YES", "'protocol 1'"},
                                 {"printf 'protocol 1\\nfeatures hexagons\\n'", "'hexagons'"},
                                 {"printf 'protocol 1\\nready\\n'", "no world suits it"},
                                 {"echo oops >&2; exit 4", "oops"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_null(candidate_open_protocol(refusals[i][0], NULL, &error));
        assert_mentions(error.message, refusals[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_run_error_is_named_and_tied_to_its_query),
        cmocka_unit_test(a_sanitizer_report_names_the_line),
        cmocka_unit_test(a_runner_goes_on_after_a_crash_or_a_refusal),
        cmocka_unit_test(descriptors_of_other_sizes_load_and_those_of_another_abi_do_not),
        cmocka_unit_test(memory_from_malloc_is_reported_as_an_estimate),
        cmocka_unit_test(every_way_in_gives_the_same_answers),
        cmocka_unit_test(prints_can_be_allowed),
        cmocka_unit_test(a_labyrinth_program_is_read_loosely_but_not_guessed_at),
        cmocka_unit_test(a_protocol_program_is_held_to_the_protocol),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
