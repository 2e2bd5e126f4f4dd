#include "project/init.h"

#include "command.h"
#include "support/escape.h"
#include "support/json.h"
#include "support/parse.h"

typedef struct {
    init_request request;
    bool json;
} settings;

static bool read_language(const char *text, void *field, gb_error *error) {
    static const char *const extensions[] = {"c", "cpp", "py", "js", NULL};
    return parse_choice(text, extensions, field, NULL) ||
           parse_choice(text, project_language_names, field, error);
}

#define FIELD(name) offsetof(settings, request.name)

static const option options[] = {
    {"language", "c|c++|python|javascript", "of the adapter (default: that of most files here)",
     read_language, FIELD(language)},
    {"build", "CMD", "the command that builds your library", read_text, FIELD(build)},
    {"cflags", "FLAGS", "what the adapter needs to compile and link with it", read_text, FIELD(flags)},
    {"gridbench-url", "URL",
     "the git URL that the workflow builds gridbench from (default: a repository called gridbench beside "
     "yours)",
     read_text, FIELD(url)},
    {"gridbench-ref", "REF", "its tag, branch or commit (default: its main branch)", read_text, FIELD(ref)},
    {"no-workflow", NULL, "write no workflow", read_switch, FIELD(skips_workflow)},
    {"json", NULL, "print the paths as JSON", read_switch, offsetof(settings, json)},
    {0},
};

static void print_result(const init_request *request, const init_result *result) {
    char *project = shell_quote(result->project);
    printf("Wrote %s, which says how to build and what to measure.\n", result->project);
    printf("Wrote %s, which works as it is. Have it call your library.\n", result->adapter);
    if (result->kept_workflow)
        printf("Left %s as it was.\n", result->workflow);
    else if (result->workflow)
        printf("Wrote %s.%s\n", result->workflow,
               request->url ? "" : " Set its GRIDBENCH_URL to where you get gridbench from.");
    printf("\nThen:\n  gridbench check --project %s\n  gridbench duel --project %s HEAD\n", project, project);
    free(project);
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    chosen->request.folder = arguments->count && *arguments->items[0] ? arguments->items[0] : ".";
    init_result result;
    bool done = project_init(&chosen->request, &result, error);
    if (done && chosen->json)
        json_print(stdout, json_pack("{ss so so so}", "language", result.language, "project",
                                     json_text(result.project), "adapter", json_text(result.adapter),
                                     "workflow", json_text(result.kept_workflow ? NULL : result.workflow)));
    if (done && !chosen->json) print_result(&chosen->request, &result);
    init_result_free(&result);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const command init_command = {
    .name = "init",
    .arguments = "[DIR] [OPTIONS]",
    .summary = "Set a repository up to be checked and gated",
    .description =
        "Writes gridbench.json, a project file; an adapter in gate/, which passes `check` as it is and "
        "which you then point at your library; and a workflow for GitHub Actions that gates pull requests. "
        "No file is ever overwritten.",
    .examples =
        "gridbench init\n"
        "gridbench init --language c --build \"make CFLAGS='-O2 -fPIC'\" --cflags '-Iinclude libroute.a'",
    .groups = {{"Options", options, 0}},
    .max_arguments = 1,
    .defaults = &(const settings){.request.language = LANGUAGE_OF_MOST_FILES},
    .settings_size = sizeof(settings),
    .run = run,
};
