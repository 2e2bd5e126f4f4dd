#include "project/git.h"

#include <string.h>

#include "support/process.h"

void git_clear_environment(text_list *environment) {
    process_add_words(environment, "GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_PREFIX GIT_OBJECT_DIRECTORY");
    text_list_add(environment, "GIT_INDEX_FILE");
}

static text_list environment_for(git_place place) {
    text_list environment = {0};
    git_clear_environment(&environment);
    process_add_words(&environment, "LC_ALL=C GIT_OPTIONAL_LOCKS=0 GIT_TERMINAL_PROMPT=0");
    process_add_words(&environment, "GIT_LITERAL_PATHSPECS GIT_PROTOCOL_FROM_USER=0");
    if (place.index) text_list_take(&environment, text_format("GIT_INDEX_FILE=%s", place.index));
    if (place.objects)
        text_list_take(&environment, text_format("GIT_ALTERNATE_OBJECT_DIRECTORIES=%s", place.objects));
    return environment;
}

/* Free the result either way. */
static bool run(git_place place, const char *const *words, process_result *result, gb_error *error) {
    text_list argv = {0}, environment = environment_for(place);
    process_add_words(&argv, "git -c core.hooksPath=/dev/null -c core.fsmonitor= -c core.splitIndex=false");
    process_add_words(&argv, "-c core.sparseCheckout=false -c protocol.file.allow=always");
    for (const char *const *word = words; *word; word++) text_list_add(&argv, *word);
    process_spec spec = {.argv = argv.items,
                         .folder = place.folder,
                         .environment = environment.items,
                         .input = place.input,
                         .input_size = place.input ? strlen(place.input) : 0};
    bool started = process_run(&spec, result, error);
    text_list_free(&argv);
    text_list_free(&environment);
    if (!started || process_succeeded(result)) return started;
    const char *fatal = strstr(result->errors, "fatal: ");
    const char *said = fatal ? fatal + strlen("fatal: ") : result->errors;
    return fail(error, "git %s: %.*s", words[0], (int)strcspn(said, "\n"), said);
}

char *git_ask(git_place place, const char *const *words, gb_error *error) {
    process_result result;
    char *answer = NULL;
    if (run(place, words, &result, error))
        answer =
            text_format("%.*s", (int)result.output_size - text_ends_with(result.output, "\n"), result.output);
    process_result_free(&result);
    return answer;
}

bool git_do(git_place place, const char *const *words, gb_error *error) {
    process_result result;
    bool done = run(place, words, &result, error);
    process_result_free(&result);
    return done;
}

bool git_list(git_place place, const char *const *words, text_list *records, gb_error *error) {
    process_result result;
    bool done = run(place, words, &result, error);
    for (size_t at = 0; done && at < result.output_size; at += strlen(result.output + at) + 1)
        text_list_add(records, result.output + at);
    process_result_free(&result);
    return done;
}

char *git_quote(const char *path) {
    char *quoted = must_allocate(2 * strlen(path) + 3, 1), *end = quoted;
    *end++ = '"';
    for (; *path; path++) {
        if (strchr("\"\\\n", *path)) *end++ = '\\';
        *end++ = (char)(*path == '\n' ? 'n' : *path);
    }
    *end = '"';
    return quoted;
}

char *git_root(const char *folder, gb_error *error) {
    gb_error why = {0};
    char *git = process_find("git");
    char *root =
        git ? git_ask((git_place){.folder = folder}, WORDS("rev-parse", "--show-toplevel"), &why) : NULL;
    if (!git)
        gb_fail(error, GB_UNSUPPORTED, "git is not installed");
    else if (!root && strstr(why.message, "not a git repository"))
        gb_fail(error, GB_UNSUPPORTED, "%s is not in a git repository", folder);
    else if (!root)
        gb_fail(error, GB_INVALID, "%s", why.message);
    free(git);
    return root;
}

static void refuse_unknown(git_place place, const char *name, gb_error *error) {
    char *shallow = git_ask(place, WORDS("rev-parse", "--is-shallow-repository"), NULL);
    bool is_shallow = shallow && strcmp(shallow, "true") == 0;
    gb_fail(error, GB_INVALID, "unknown revision '%s'%s", name,
            is_shallow ? ": this clone is shallow, and `git fetch --unshallow --tags` would bring the rest"
                       : ": it is no commit, branch or tag of this repository");
    free(shallow);
}

/* In two steps, because a suffix would become part of a pattern such as ":/fix". */
char *git_commit(const char *folder, const char *name, gb_error *error) {
    git_place place = {.folder = folder};
    char *object =
        *name == '-' ? NULL : git_ask(place, WORDS("rev-parse", "--verify", "--quiet", name), NULL);
    char *peeled = object ? text_format("%s^{commit}", object) : NULL;
    char *commit = peeled ? git_ask(place, WORDS("rev-parse", "--verify", "--quiet", peeled), NULL) : NULL;
    if (!commit && error) refuse_unknown(place, name, error);
    free(object);
    free(peeled);
    return commit;
}
