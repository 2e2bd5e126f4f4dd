#include "isolate/compile.h"

#include <string.h>

static const struct {
    const char *always, *plain, *sanitized;
} target_flags[] = {
    [COMPILE_PLUGIN] = {"-shared -g -Wl,-Bsymbolic " PLUGIN_CODE_FLAGS, "-O2", SANITIZED_PLUGIN_FLAGS},
    [COMPILE_EXECUTABLE] = {"-pipe -Wall -Wextra -fdiagnostics-color=never", "-O2", "-g"},
};

void compile_add_source(text_list *arguments, const char *path) {
    text_list_take(arguments, text_format("%s%s", *path == '-' || *path == '@' ? "./" : "", path));
}

static bool add_usual_compiler(text_list *command, bool is_cxx, gb_error *error) {
    static const char *const usual[2][3] = {{"cc", "gcc", "clang"}, {"c++", "g++", "clang++"}};
    const char *variable = is_cxx ? "CXX" : "CC";
    size_t before = command->count;
    process_add_words(command, getenv(variable));
    for (size_t i = 0; command->count == before && i < COUNT_OF(usual[0]); i++) {
        char *found = process_find(usual[is_cxx][i]);
        if (found) text_list_add(command, usual[is_cxx][i]);
        free(found);
    }
    if (command->count > before) return true;
    return fail(error, "there is no %s compiler: install one, or name it in $%s", is_cxx ? "C++" : "C",
                variable);
}

static bool build_command(const compile_job *job, text_list *command, gb_error *error) {
    for (char *const *word = job->process.argv; word && *word; word++) text_list_add(command, *word);
    if (job->compiler)
        text_list_add(command, job->compiler);
    else if (!add_usual_compiler(command, job->is_cxx, error))
        return false;

    process_add_words(command, target_flags[job->target].always);
    process_add_words(command,
                      job->sanitize ? target_flags[job->target].sanitized : target_flags[job->target].plain);
    if (job->sanitize) process_add_words(command, SANITIZER_FLAGS);
    for (size_t i = 0; i < job->arguments.count; i++) text_list_add(command, job->arguments.items[i]);
    process_add_words(command, "-lm -o");
    text_list_add(command, job->output);
    return true;
}

bool compile_run(const compile_job *job, process_result *result, gb_error *error) {
    *result = (process_result){0};
    text_list command = {0};
    bool started = build_command(job, &command, error);
    process_spec spec = job->process;
    spec.argv = command.items;
    spec.merge_errors = true;
    if (started) started = process_run(&spec, result, error);
    text_list_free(&command);
    return started;
}

char *compiler_query(bool is_cxx, const char *option, gb_error *error) {
    text_list command = {0};
    if (!add_usual_compiler(&command, is_cxx, error)) return NULL;
    text_list_add(&command, option);
    char *answer = NULL;
    if (process_check(&(process_spec){.argv = command.items}, &answer, error))
        answer[strcspn(answer, "\n")] = '\0';
    text_list_free(&command);
    return answer;
}
