#include "project/init.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/git.h"
#include "project/project.h"
#include "support/files.h"
#include "support/resources.h"

const char *const project_language_names[] = {"c", "c++", "python", "javascript", NULL};

/* In the order of the names. A slower language gets smaller maps, so that its duel has enough rounds. */
static const struct {
    const char *extension;
    const char *interpreter; /* NULL for a plug-in */
    const char *sizes;
    const char *own_files[5];
} languages[] = {
    {"c", NULL, "64, 256", {".c"}},
    {"cpp", NULL, "64, 256", {".cpp", ".cc", ".cxx", ".hpp"}},
    {"py", "python3", "32", {".py"}},
    {"js", "node", "64", {".js", ".mjs", ".cjs", ".ts"}},
};

static int language_of_most_files(const char *folder) {
    text_list paths = {0};
    if (!git_list((git_place){.folder = folder}, WORDS("ls-files", "-z", "-co", "--exclude-standard"), &paths,
                  NULL))
        folder_list(folder, &paths, NULL);
    size_t counts[COUNT_OF(languages)] = {0}, most = 0;
    for (size_t language = 0; language < COUNT_OF(languages); language++) {
        for (const char *const *ending = languages[language].own_files; *ending; ending++)
            for (size_t i = 0; i < paths.count; i++)
                counts[language] += text_ends_with(paths.items[i], *ending);
        if (counts[language] > counts[most]) most = language;
    }
    text_list_free(&paths);
    return (int)most;
}

/* In a package of ES modules, only a .cjs file has require(). */
static char *adapter_name(const char *folder, int language) {
    const char *extension = languages[language].extension;
    char *path = path_join(folder, "package.json");
    json_t *package = json_read(path, NULL);
    const char *type = json_string_value(json_object_get(package, "type"));
    if (strcmp(extension, "js") == 0 && type && strcmp(type, "module") == 0) extension = "cjs";
    json_decref(package);
    free(path);
    return text_format("gate/adapter.%s", extension);
}

/* A JSON string, which is a YAML string too. */
static char *quoted(const char *text) {
    json_t *value = json_text(text ? text : "");
    char *literal = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    return literal;
}

static char *project_text(const init_request *request, int language, const char *adapter) {
    const char *interpreter = languages[language].interpreter;
    char *build = quoted(request->build), *flags = quoted(request->flags);
    char *way_in = interpreter ? text_format("\"protocol\": \"%s %s\"", interpreter, adapter)
                               : text_format("\"plugin\": \"%s\", \"cflags\": %s", adapter, flags);
    char *text = text_format("{\n"
                             "  \"schema\": %d,\n"
                             "  \"kind\": \"" PROJECT_KIND "\",\n"
                             "  \"adapter\": [\"gate\"],\n"
                             "  \"solvers\": [\n"
                             "    {\"name\": \"library\", \"build\": %s, %s}\n"
                             "  ],\n"
                             "  \"sweeps\": [{\"sizes\": [%s], \"densities\": [0.2]}],\n"
                             "  \"gate\": {\"threshold\": 5, \"for\": \"60s\", \"inconclusive\": \"pass\"}\n"
                             "}\n",
                             PROJECT_SCHEMA, build, way_in, languages[language].sizes);
    free(way_in);
    free(flags);
    free(build);
    return text;
}

/* NULL if it cannot be read. */
static char *read_template(const char *stem, const char *extension, gb_error *error) {
    char *relative = text_format("bench/project/templates/%s.%s", stem, extension);
    char *path = resource_path(relative), *text;
    file_read(path, &text, NULL, error);
    free(path);
    free(relative);
    return text;
}

/* Replaces the quoted value of a line such as `  PROJECT: "gridbench.json"`. */
static void set_variable(char **workflow, const char *name, const char *value) {
    if (!value) return;
    char *label_text = text_format("  %s: ", name), *literal = quoted(value);
    const char *start = strstr(*workflow, label_text) + strlen(label_text), *end = strchr(start + 1, '"') + 1;
    char *changed = text_format("%.*s%s%s", (int)(start - *workflow), *workflow, literal, end);
    free(*workflow);
    *workflow = changed;
    free(literal);
    free(label_text);
}

/* A link to nowhere counts too. */
static bool is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool write_new_file(const char *path, const char *text, gb_error *error) {
    char *folder = path_folder(path);
    bool written = text && folder_create(folder, error) && file_write(path, text, strlen(text), error);
    free(folder);
    return written;
}

static char *shown_path(const char *folder, const char *name) {
    return strcmp(folder, ".") == 0 ? text_copy(name) : path_join(folder, name);
}

/* GitHub looks for workflows at the root of the repository, wherever the project is. */
static bool write_workflow(const init_request *request, init_result *result, gb_error *error) {
    git_place place = {.folder = request->folder};
    char *up = git_ask(place, WORDS("rev-parse", "--show-cdup"), NULL);
    char *within = git_ask(place, WORDS("rev-parse", "--show-prefix"), NULL);
    char *name = text_format("%s.github/workflows/gridbench.yml", up ? up : "");
    char *project_path = text_format("%sgridbench.json", within ? within : "");
    char *text = read_template("workflow", "yml", error);
    result->workflow = shown_path(request->folder, name);
    result->kept_workflow = is_taken(result->workflow);
    if (text) {
        set_variable(&text, "GRIDBENCH_REF", request->ref);
        set_variable(&text, "GRIDBENCH_URL", request->url);
        set_variable(&text, "PROJECT", project_path);
    }
    bool written = result->kept_workflow || write_new_file(result->workflow, text, error);
    char *owned[] = {text, project_path, name, within, up};
    for (size_t i = 0; i < COUNT_OF(owned); i++) free(owned[i]);
    return written;
}

static bool write_files(const init_request *request, int language, const char *adapter, init_result *result,
                        gb_error *error) {
    char *source = read_template("adapter", languages[language].extension, error);
    char *description = project_text(request, language, adapter);
    bool written = write_new_file(result->adapter, source, error) &&
                   write_new_file(result->project, description, error) &&
                   (request->skips_workflow || write_workflow(request, result, error));
    if (!written) {
        unlink(result->adapter);
        unlink(result->project);
    }
    free(description);
    free(source);
    return written;
}

bool project_init(const init_request *request, init_result *result, gb_error *error) {
    int language = request->language;
    if (language == LANGUAGE_OF_MOST_FILES) language = language_of_most_files(request->folder);
    char *adapter = adapter_name(request->folder, language);
    *result = (init_result){.language = project_language_names[language],
                            .project = shown_path(request->folder, "gridbench.json"),
                            .adapter = shown_path(request->folder, adapter)};
    const char *taken = is_taken(result->project)   ? result->project
                        : is_taken(result->adapter) ? result->adapter
                                                    : NULL;
    bool done;
    if (taken)
        done = fail(error, "%s already exists, so nothing was written", taken);
    else if (request->flags && languages[language].interpreter)
        done = fail(error, "--cflags is for C and C++, and the language is %s: see --language",
                    result->language);
    else
        done = write_files(request, language, adapter, result, error);
    free(adapter);
    return done;
}

void init_result_free(init_result *result) {
    free(result->project);
    free(result->adapter);
    free(result->workflow);
}
