#include "regress/backfill.h"

#include <string.h>

#include "project/git.h"
#include "regress/history.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/terminal.h"

/* Each end is looked up, so that an error names the one that is unknown. An empty one is HEAD. */
static char *resolve_range(const char *root, const char *range, gb_error *error) {
    const char *dots = strstr(range, "..");
    if (!dots || dots[2] == '.') {
        gb_fail(error, GB_INVALID, "--backfill: expected a range such as v1.0..main, not '%s'", range);
        return NULL;
    }
    char *start = text_format("%.*s", (int)(dots - range), range);
    char *from = git_commit(root, *start ? start : "HEAD", error);
    char *to = from ? git_commit(root, dots[2] ? dots + 2 : "HEAD", error) : NULL;
    char *resolved = to ? text_format("%s..%s", from, to) : NULL;
    free(to);
    free(from);
    free(start);
    return resolved;
}

/* Each record is "COMMIT SUBJECT". */
static bool list_commits(const backfill_job *job, text_list *commits, gb_error *error) {
    git_place place = {.folder = job->owner->root};
    char *range = resolve_range(place.folder, job->range, error);
    const char *order = job->first_parent ? "--first-parent" : "--topo-order";
    bool listed = range && git_list(place,
                                    WORDS("log", "-z", "--no-show-signature", "--reverse", "--format=%H %s",
                                          order, range, "--"),
                                    commits, error);
    char *merge = listed && !job->first_parent
                      ? git_ask(place, WORDS("rev-list", "-1", "--merges", range, "--"), NULL)
                      : NULL;
    if (merge && *merge)
        print_warning("the range has merges, and a history is one line of commits: --first-parent leaves out "
                      "those of the merged branches");
    free(merge);
    free(range);
    return listed && (commits->count > 0 || fail(error, "there are no commits in %s", job->range));
}

/* As the keys of an object. A run of a changed checkout is not one of its commit. */
static json_t *commits_with_runs(const char *folder) {
    json_t *commits = json_object();
    text_list names = {0};
    folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        run_file run;
        if (text_ends_with(path, ".json") && run_file_load(path, &run, NULL)) {
            if (run.repository.commit && !run.repository.dirty)
                json_object_set_new(commits, run.repository.commit, json_true());
            run_file_free(&run);
        }
        free(path);
    }
    text_list_free(&names);
    return commits;
}

typedef enum { COMMIT_STORED, COMMIT_SKIPPED, BACKFILL_FAILED } commit_outcome;

static commit_outcome time_and_store(const backfill_job *job, const bench_plan *plan, const char *commit,
                                     gb_error *error) {
    sweep_options options = job->sweep;
    options.repository = job->owner->root;
    options.commit = commit;
    run_file run;
    sweep_outcome outcome = sweep_run(plan, &options, &run, error);
    if (outcome != SWEEP_DONE) return outcome == SWEEP_FOUND_WRONG ? COMMIT_SKIPPED : BACKFILL_FAILED;
    char *path = NULL;
    bool stored = history_store(job->folder, &run, &path, error);
    free(path);
    run_file_free(&run);
    return stored ? COMMIT_STORED : BACKFILL_FAILED;
}

/* If the solvers opened, it was the sweeps that could not be planned, and no other commit would fare better.
 */
static commit_outcome measure_commit(const backfill_job *job, const char *commit, gb_error *error) {
    char *name = text_format("%.10s", commit);
    project_revision revision;
    bench_plan plan = {0};
    commit_outcome outcome = BACKFILL_FAILED;
    if (project_revision_find(job->owner, commit, &revision, error)) {
        free(revision.label);
        revision.label = text_copy(name);
        if (job->plan(job->context, &revision, &plan, error))
            outcome = time_and_store(job, &plan, commit, error);
        else if (!plan.experiment)
            outcome = COMMIT_SKIPPED;
    }
    plan_free(&plan);
    project_revision_free(&revision);
    free(name);
    return outcome;
}

static void print_progress(const char *record, size_t done, size_t count, uint64_t started_ns) {
    const char *subject = strchr(record, ' ');
    char *printable = text_printable(subject, strlen(subject));
    fprintf(stderr, "[%zu/%zu] %.10s%s", done + 1, count, record, printable);
    if (done > 0) {
        double left = seconds_since(started_ns) / (double)done * (double)(count - done);
        fprintf(stderr, " (about %s left)", label_duration(left * 1e9).text);
    }
    fputc('\n', stderr);
    free(printable);
}

static char *commit_of(const char *record) { return text_format("%.*s", (int)strcspn(record, " "), record); }

static bool measure_commits(const backfill_job *job, const text_list *commits, json_t *summary,
                            gb_error *error) {
    uint64_t started_ns = clock_ns();
    commit_outcome outcome = COMMIT_STORED;
    for (size_t i = 0; outcome != BACKFILL_FAILED && i < commits->count; i++) {
        print_progress(commits->items[i], i, commits->count, started_ns);
        char *commit = commit_of(commits->items[i]);
        gb_error why = {0};
        outcome = measure_commit(job, commit, &why);
        if (outcome == COMMIT_STORED)
            json_array_append_new(json_object_get(summary, "measured"), json_text(commit));
        if (outcome == COMMIT_SKIPPED) {
            print_warning("skipped %.10s: %s", commit, why.message);
            json_array_append_new(
                json_object_get(summary, "skipped"),
                json_pack("{so so}", "commit", json_text(commit), "reason", json_text(why.message)));
        }
        if (outcome == BACKFILL_FAILED) gb_fail(error, why.status, "%s", why.message);
        free(commit);
    }
    return outcome != BACKFILL_FAILED;
}

static void print_summary(const json_t *summary) {
    const json_t *skipped = json_object_get(summary, "skipped");
    fprintf(stderr, "Commits: %zu measured, %zu had a run already, %zu skipped",
            json_array_size(json_object_get(summary, "measured")),
            json_array_size(json_object_get(summary, "present")), json_array_size(skipped));
    for (size_t i = 0; i < json_array_size(skipped); i++)
        fprintf(stderr, "%s %.10s", i == 0 ? ":" : ",",
                json_string_value(json_object_get(json_array_get(skipped, i), "commit")));
    fputs(".\n\n", stderr);
}

bool backfill_run(const backfill_job *job, json_t **summary, gb_error *error) {
    *summary = json_pack("{s[] s[] s[]}", "measured", "present", "skipped");
    text_list commits = {0}, left = {0};
    bool done = project_needs_repository(job->owner, error) && list_commits(job, &commits, error) &&
                folder_create(job->folder, error);
    json_t *present = commits_with_runs(job->folder);
    for (size_t i = 0; i < commits.count; i++) {
        char *commit = commit_of(commits.items[i]);
        if (json_object_get(present, commit))
            json_array_append_new(json_object_get(*summary, "present"), json_text(commit));
        else
            text_list_add(&left, commits.items[i]);
        free(commit);
    }
    done = done && measure_commits(job, &left, *summary, error);
    if (done) print_summary(*summary);
    json_decref(present);
    text_list_free(&left);
    text_list_free(&commits);
    return done;
}
