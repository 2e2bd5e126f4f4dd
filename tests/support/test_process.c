#include "testing.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/files.h"
#include "support/process.h"

enum { PATIENCE_SECONDS = 20 };

static process_result result;
static gb_error error;

static void run_line(const char *line, process_spec spec) {
    text_list argv = {0};
    process_add_command(&argv, line);
    spec.argv = argv.items;
    process_result_free(&result);
    if (!process_run(&spec, &result, &error)) fail_msg("%s", error.message);
    text_list_free(&argv);
}

/* One that is dead but unreaped has no command line. */
static void assert_ends(pid_t pid) {
    char *path = text_format("/proc/%d/cmdline", pid), *words = NULL;
    size_t size = 0;
    for (uint64_t started = clock_ns(); file_read(path, &words, &size, NULL); usleep(1000)) {
        free(words);
        if (size == 0) break;
        if (seconds_since(started) > PATIENCE_SECONDS) fail_msg("process %d was left behind", pid);
    }
    free(path);
}

static void a_child_gets_its_input_folder_and_environment(void **state) {
    (void)state;
    setenv("UNWANTED", "here", true);
    run_line("cat; pwd; echo $WANTED$UNWANTED; echo aside >&2; exit 7",
             (process_spec){.input = "in\n",
                            .input_size = 3,
                            .folder = "/",
                            .environment = (char *[]){"WANTED=yes", "UNWANTED", NULL}});
    assert_string_equal(result.output, "in\n/\nyes\n");
    assert_string_equal(result.errors, "aside\n");
    assert_true(result.ending == PROCESS_EXITED && result.code == 7);

    int cpu = sched_getcpu();
    run_line("grep Cpus_allowed_list /proc/self/status", (process_spec){.pinned = true, .cpu = cpu});
    char *expected = text_format("Cpus_allowed_list:\t%d\n", cpu);
    assert_string_equal(result.output, expected);
    free(expected);
}

static bool refuse(void *context) {
    errno = *(int *)context;
    return false;
}

static void a_failure_names_its_cause(void **state) {
    (void)state;
    assert_false(process_check(&(process_spec){.argv = (char *[]){"no-such-program", NULL}}, NULL, &error));
    assert_string_equal(error.message, "cannot run no-such-program: No such file or directory");
    assert_false(process_check(&(process_spec){.argv = (char *[]){"sh", "-c", "echo why >&2; exit 3", NULL}},
                               NULL, &error));
    assert_string_equal(error.message, "sh exited with status 3: why");
    assert_false(process_check(
        &(process_spec){.argv = (char *[]){"true", NULL}, .before_exec = refuse, .context = &(int){EPERM}},
        NULL, &error));
    assert_string_equal(error.message, "cannot run true: Operation not permitted");
}

static void limits_hold_for_descendants_too(void **state) {
    (void)state;
    run_line("sleep 60 & wait", (process_spec){.seconds = 0.05});
    assert_int_equal(result.ending, PROCESS_TIMED_OUT);
    run_line("(while :; do :; done) & wait", (process_spec){.seconds = 0.05});
    assert_int_equal(result.ending, PROCESS_TIMED_OUT);
    run_line("head -c 1000000000 /dev/zero | tail -n 1 >/dev/null", (process_spec){.memory_limit = 20 << 20});
    assert_int_equal(result.ending, PROCESS_OUT_OF_MEMORY);
    run_line("yes", (process_spec){.output_limit = 1000});
    assert_true(result.ending == PROCESS_FLOODED && result.output_size == 1000);

    run_line("head -c 3000000 /dev/zero >&2; echo last >&2", (process_spec){.output_limit = 1000});
    assert_true(process_succeeded(&result) && result.errors_size < 100000);
    assert_string_equal(result.errors + result.errors_size - 5, "last\n");
}

static void a_conversation_does_not_deadlock_on_full_pipes(void **state) {
    (void)state;
    enum { LINES = 100000 };
    process *child =
        process_start(&(process_spec){.argv = (char *[]){"cat", NULL}, .seconds = PATIENCE_SECONDS}, &error);
    for (int i = 0; i < LINES; i++) process_send(child, "the same line\n", 14);
    for (int i = 0; i < LINES; i++) assert_string_equal(process_read_line(child), "the same line");
    process_result_free(&result);
    process_finish(child, PATIENCE_SECONDS, &result);
    assert_true(process_succeeded(&result));
}

static void a_grandchild_ends_with_its_parent(void **state) {
    (void)state;
    run_line("sleep 60 & echo $!", (process_spec){0});
    assert_true(process_succeeded(&result));
    assert_ends((pid_t)strtol(result.output, NULL, 10));
}

static int tear_down(void **state) {
    (void)state;
    process_result_free(&result);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gets_its_input_folder_and_environment),
        cmocka_unit_test(a_failure_names_its_cause),
        cmocka_unit_test(limits_hold_for_descendants_too),
        cmocka_unit_test(a_conversation_does_not_deadlock_on_full_pipes),
        cmocka_unit_test(a_grandchild_ends_with_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}
