#include "check/investigate.h"

#include "check/cause.h"
#include "check/fit_conventions.h"

static text_list words_to_add(const solver_probe *probe, const candidate *solver) {
    text_list words = {0};
    rule_choices_to_words(&probe->added, &words);
    uint32_t conventions = probe->solver.conventions & ~solver->conventions;
    if (conventions) {
        text_list_add(&words, "--conventions");
        text_list_take(&words, conventions_to_text(conventions));
    }
    return words;
}

static bool passes_with_options(const solver_probe *probe, passes_round *quick_round) {
    check_options options = *probe->options;
    options.rules = (rule_choices){0};
    rule_choices_merge(&options.rules, &probe->options->rules);
    rule_choices_merge(&options.rules, &probe->added);
    bool passes = quick_round(&probe->solver, &options);

    /* A corner rule leaves out the cases with 4 moves, and must not hide a mistake in those. */
    if (passes && probe->added.given[RULE_CUT_CORNERS] && probe_may_use(probe, GB_FOUR_MOVES)) {
        options.rules.given[RULE_CUT_CORNERS] = false;
        rule_choices_set(&options.rules, rule_name(RULE_MOVES), "4", NULL);
        passes = quick_round(&probe->solver, &options);
    }
    rule_choices_free(&options.rules);
    return passes;
}

/* True if the words account for this case, so that it needs no other cause. */
static bool try_options(solver_probe *probe, const text_list *words, failure *failed,
                        passes_round *quick_round, text_list *sentences) {
    finding_kind kind = probe_replay(probe, &failed->earlier, &failed->asked);
    bool passes_case = kind == FINDING_NONE || kind == FINDING_DECLINED;
    if (passes_case && passes_with_options(probe, quick_round)) {
        for (size_t index = 0; index < words->count; index++)
            text_list_add(&failed->suggested_options, words->items[index]);
    } else if (kind != FINDING_NOT_RUN) {
        char *line = text_list_join(words, " ");
        const char *outcome = passes_case ? "it passes this case but fails another, so add that to see the "
                                            "next failure"
                                          : "it still fails this case";
        text_list_take(sentences, text_format("With %s %s.", line, outcome));
        free(line);
    }
    return passes_case;
}

static char *how_to_claim(const candidate *solver, gb_corners rule) {
    static const char *const words[] = {"never", "one", "always"}, *const bits[] = {"NEVER", "ONE", "ALWAYS"};
    const char *unclaimed = "It does not claim its corner rule";
    if (solver->kind == CANDIDATE_GPPC) return text_copy("GPPC allows no corner to be cut.");
    if (solver->kind == CANDIDATE_PROTOCOL)
        return text_format(
            "%s: to do so, add the line \"cut-corners %s\" to its introduction, or set a helper's "
            "`corners` to \"%s\".",
            unclaimed, words[rule], words[rule]);
    return text_format("%s: to do so, set .corner_rules = GB_CORNER_RULE_%s.", unclaimed, bits[rule]);
}

/* True if its conventions leave nothing more to say of this case. */
static bool explain_by_conventions(solver_probe *probe, const candidate *solver, failure *failed,
                                   passes_round *quick_round, text_list *sentences) {
    text_list shown = {0};
    int unclaimed = fit_conventions(probe, failed, &shown);
    for (size_t index = 0; index < shown.count; index++)
        text_list_take(sentences, text_format("It %s.", shown.items[index]));
    text_list_free(&shown);
    probe_renew(probe);

    text_list words = words_to_add(probe, solver);
    bool is_explained = words.count > 0 && try_options(probe, &words, failed, quick_round, sentences);
    text_list_free(&words);
    if (unclaimed == NO_CORNER_RULE) return is_explained;
    text_list_take(sentences, how_to_claim(solver, (gb_corners)unclaimed));
    return is_explained || failed->seen.found.kind == FINDING_CUT_CORNER;
}

void failure_investigate(const candidate *solver, const check_options *options, failure *failed,
                         passes_round *quick_round) {
    if (!failed->repeatable) {
        failed->cause = text_copy("It did not go wrong every time that this case was run in a new process. "
                                  "For a .c file, --sanitize may show why.");
        return;
    }
    /* In this process, a question that crashed the solver would lose the failure. */
    if (options->running.in_process) return;
    if (options->bar) progress_update(options->bar, 1, "%s: looking for the cause", solver->name);

    solver_probe probe;
    probe_begin(&probe, solver, options, failed);
    text_list sentences = {0};
    bool is_explained =
        solver->is_foreign && explain_by_conventions(&probe, solver, failed, quick_round, &sentences);
    char *cause = is_explained ? NULL : find_cause(&probe, failed);
    if (cause) text_list_take(&sentences, cause);
    if (sentences.count > 0) failed->cause = text_list_join(&sentences, " ");
    text_list_free(&sentences);
    probe_end(&probe);
}
