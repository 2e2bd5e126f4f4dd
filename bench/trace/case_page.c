#include "trace/case_page.h"

#include "check/judge.h"
#include "support/files.h"
#include "trace/page.h"

static void add_answer(trace *made, const wrong_answer *answer) {
    recording *search = trace_add(made, answer->name);
    for (size_t i = 0; i < answer->length; i++) LIST_PUSH(&search->path, answer->cells[i]);
    /* The sentence is given; the judge is asked only which move to point at. */
    finding illegal = {.move = NO_MOVE};
    double cost;
    if (answer->length > 0)
        judge_moves(made->world, made->query, answer->cells, answer->length, &cost, &illegal);
    finding_set(&search->found, FINDING_WRONG, illegal.move, "%s", answer->sentence);
    if (answer->solver)
        recording_watch(search, made, answer->solver, answer->running);
    else if (answer->event_count > 0 && answer->event_count <= made->max_events)
        search->line = timeline_build(&(sighting){made->world, made->query.goal, "", answer->length == 0,
                                                  answer->events, answer->event_count});
    else
        search->unwatched = text_copy("only its answer is known");
}

static bool save(const char *path, const trace *made, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) return false;
    if (page_write(file.stream, made, error)) return output_commit(&file, error);
    output_discard(&file);
    return false;
}

bool case_page_save(const char *path, const problem *instance, const wrong_answer *answer, gb_error *error) {
    size_t asked = last_query_of(instance);
    if (asked == SIZE_MAX) return fail(error, "the case has no query to show");
    if (!page_can_hold(instance->world, error)) return false;
    trace made;
    bool begun = trace_begin(&made, instance, asked, PAGE_MAX_EVENTS, error);
    if (begun) add_answer(&made, answer);
    bool saved = begun && trace_record_textbook(&made, error) && save(path, &made, error);
    trace_free(&made);
    return saved;
}

bool failure_page_save(check_report *report, const runner_options *running, gb_error *error) {
    const failure *failed = report->result.failed;
    const problem *instance = &failed->asked.problem;
    bool ends_in_query = instance->steps.count > 0 && last_query_of(instance) == instance->steps.count - 1;
    if (failed->asked.mode == TRIAL_FIELDS || !ends_in_query || !page_can_hold(instance->world, NULL))
        return true;
    bool hangs = failed->seen.found.kind == FINDING_HANG;
    wrong_answer answer = {.name = report->solver->name,
                           .sentence = failed->seen.found.sentence,
                           .cells = failed->seen.path.items,
                           .length = failed->seen.path.count,
                           .solver = hangs ? NULL : report->solver,
                           .running = running};
    const char *saved = report->saved.items[report->saved.count - 1];
    char *path = text_format("%.*s.html", (int)(strlen(saved) - strlen(".grid")), saved);
    if (case_page_save(path, instance, &answer, error))
        report->page = path;
    else
        free(path);
    return report->page != NULL;
}
