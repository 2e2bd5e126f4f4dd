#include "trace/case_page.h"

#include "check/judge.h"
#include "trace/output.h"

static void add_answer(query_trace *trace, const wrong_answer *answer) {
    recording search = {0};
    for (size_t i = 0; i < answer->length; i++) LIST_PUSH(&search.path, answer->cells[i]);
    /* The caller gave the sentence. The judge is needed only to find the move to point at. */
    finding illegal = {.move = NO_MOVE};
    double cost;
    if (answer->length > 0)
        judge_moves(trace->world, trace->query, answer->cells, answer->length, &cost, &illegal);
    finding_set(&search.found, FINDING_WRONG, illegal.move, "%s", answer->sentence);
    if (answer->solver) {
        recording_watch(&search, trace, answer->solver, answer->running);
    } else if (answer->event_count > 0 && answer->event_count <= trace->max_events) {
        search.caveat =
            "Only the cells whose neighbours it asked for were observed. The distances, the parents "
            "and the frontier are worked out from those, and its own may differ.";
        search.timeline = timeline_build(&(event_log){
            trace->world, trace->query.goal, "", answer->length == 0, answer->events, answer->event_count});
    } else {
        search.why_no_steps = text_copy("its search was not observed");
    }
    trace_add(trace, answer->name, search);
}

bool case_page_save(const char *path, const problem *instance, const wrong_answer *answer, gb_error *error) {
    size_t query_step = last_query_index(instance);
    if (query_step == SIZE_MAX) return fail(error, "the case has no query to show");
    if (!page_can_hold(instance->world, error)) return false;
    query_trace trace;
    bool begun = trace_begin(&trace, instance, query_step, PAGE_MAX_EVENTS, error);
    if (begun) add_answer(&trace, answer);
    bool saved = begun && trace_record_textbook(&trace, 0, error) && page_save(path, &trace, error);
    trace_free(&trace);
    return saved;
}

bool failure_page_save(check_report *report, const runner_options *running, gb_error *error) {
    const failure *failed = report->result.failed;
    const problem *instance = &failed->asked.problem;
    bool ends_in_query = instance->steps.count > 0 && last_query_index(instance) == instance->steps.count - 1;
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
    if (!case_page_save(path, instance, &answer, error)) {
        free(path);
        return false;
    }
    report->page = path;
    return true;
}
