#include "lab/submission.h"

#include <string.h>
#include <sys/stat.h>

#include "isolate/compile.h"
#include "lab/sandbox/sandbox.h"
#include "support/files.h"
#include "support/resources.h"

enum {
    MAX_DEPTH = 2,
    MAX_FILES = 200,
    MAX_SOURCE_BYTES = 1 << 20,
    COMPILE_SECONDS = 15,
    COMPILE_MEMORY = 700 << 20,
    MAX_QUOTED_BYTES = 3000,
};

static const struct {
    const char *extension, *tool, *standard;
} languages[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {".c", "cc", "-std=gnu17"},
    [LANGUAGE_PYTHON] = {".py", "python3", NULL},
    [LANGUAGE_CPP] = {".cpp", "c++", "-std=gnu++17"},
};

const char *kit_file(lab_task task, language written_in) {
    if (task == TASK_PROGRAM) return NULL;
    if (task != TASK_PATH) return "grid.h";
    return written_in == LANGUAGE_PYTHON ? "graph.py" : "graph.h";
}

/* ---- Finding it ---------------------------------------------------------------------------- */

/* Links are never followed: one could lead to the model solution. */
static bool is_source_file(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_size <= MAX_SOURCE_BYTES;
}

static language language_of(const lab *assignment, const char *name) {
    language found = 0;
    while (found < LANGUAGE_COUNT &&
           !(assignment->files[found] && text_ends_with(name, languages[found].extension)))
        found++;
    return found;
}

static bool is_in_lab(const lab *assignment, const char *part, const char *path, bool unchanged) {
    char *original = text_format("%s/%s/%s", assignment->folder, part, path_name(path)), *ours = NULL,
         *theirs = NULL;
    bool found = path_exists(original) &&
                 (!unchanged || (file_read(original, &ours, NULL, NULL) &&
                                 file_read(path, &theirs, NULL, NULL) && strcmp(ours, theirs) == 0));
    free(theirs);
    free(ours);
    free(original);
    return found;
}

typedef enum { FIT_NONE, FIT_UNTOUCHED, FIT_OTHER_NAME, FIT_EXACT } fit;

static fit fit_of(const lab *assignment, const char *path) {
    language written_in = language_of(assignment, path);
    if (written_in == LANGUAGE_COUNT || !is_source_file(path)) return FIT_NONE;
    const char *kit = kit_file(assignment->task, written_in), *name = path_name(path);
    if ((kit && strcmp(name, kit) == 0) || is_in_lab(assignment, "given", path, false)) return FIT_NONE;
    if (strcmp(name, assignment->files[written_in]) != 0) return FIT_OTHER_NAME;
    return is_in_lab(assignment, "starter", path, true) ? FIT_UNTOUCHED : FIT_EXACT;
}

typedef struct {
    char *path;
    fit how_well;
} best_file;

/* Uploads often come wrapped in a folder or two. A folder's own files come first. */
static void search_folder(const lab *assignment, const char *folder, int depth, best_file *best) {
    text_list names = {0};
    folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        fit how_well = names.items[i][0] == '.' ? FIT_NONE : fit_of(assignment, path);
        if (how_well > best->how_well) {
            free(best->path);
            *best = (best_file){text_copy(path), how_well};
        }
        free(path);
    }
    for (size_t i = 0; depth < MAX_DEPTH && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        struct stat about;
        if (names.items[i][0] != '.' && lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
            search_folder(assignment, path, depth + 1, best);
        free(path);
    }
    text_list_free(&names);
}

static char *find_source(const lab *assignment, const char *path) {
    if (!path_is_folder(path)) return fit_of(assignment, path) ? text_copy(path) : NULL;
    best_file best = {0};
    search_folder(assignment, path, 0, &best);
    return best.path;
}

static char *describe_missing(const lab *assignment) {
    char *names = lab_file_names(assignment);
    char *sentence =
        text_format("There is no %s to grade. It must be a file of at most 1 MiB, and not a link.", names);
    free(names);
    return sentence;
}

/* ---- Staging it ---------------------------------------------------------------------------- */

static bool stage_file(const char *from, const char *folder, const char *name, gb_error *error) {
    char *to = path_join(folder, name), *content = NULL;
    size_t size = 0;
    bool staged = file_read(from, &content, &size, error) && file_write(to, content, size, error);
    chmod(to, 0644);
    free(content);
    free(to);
    return staged;
}

static bool stage_sources(const char *from, const char *folder, gb_error *error) {
    static const char *const extensions[] = {".c", ".h", ".py", ".cpp", ".hpp"};
    text_list names = {0};
    bool staged = !path_is_folder(from) || folder_list(from, &names, error);
    for (size_t i = 0, files = 0; staged && i < names.count && files < MAX_FILES; i++) {
        bool wanted = false;
        for (size_t k = 0; k < COUNT_OF(extensions); k++)
            wanted |= text_ends_with(names.items[i], extensions[k]);
        char *path = path_join(from, names.items[i]);
        if (wanted && is_source_file(path)) {
            staged = stage_file(path, folder, names.items[i], error);
            files++;
        }
        free(path);
    }
    text_list_free(&names);
    return staged;
}

/* The lab's own files come last, and so replace any copy that the student has changed. */
static bool stage(const lab *assignment, const char *source, language written_in, submission *work,
                  gb_error *error) {
    const char *folder = work->box.folder;
    char *given = path_join(assignment->folder, "given"), *aside = path_join(folder, ".grader");
    char *kit = resource_path("labs/kit"), *drivers = resource_path("labs/drivers");
    bool staged = stage_file(source, folder, assignment->files[written_in], error) &&
                  stage_sources(given, folder, error);
    if (staged && assignment->task != TASK_PROGRAM)
        staged = stage_sources(kit, folder, error) && folder_create(aside, error) &&
                 chmod(aside, 0755) == 0 && stage_sources(drivers, aside, error);
    free(drivers);
    free(kit);
    free(aside);
    free(given);
    return staged;
}

/* ---- Compiling it -------------------------------------------------------------------------- */

static char *quote_start(const process_result *result) {
    size_t size = result->output_size;
    bool is_cut = size > MAX_QUOTED_BYTES;
    if (is_cut)
        for (size = MAX_QUOTED_BYTES; size > 1 && result->output[size - 1] != '\n';) size--;
    char *shown = text_printable(result->output, size),
         *quoted = text_format("%s%s", shown, is_cut ? "...\n" : "");
    free(shown);
    return quoted;
}

static compile_job job_for(const lab *assignment, language written_in, bool sanitize, sandbox *box) {
    compile_job job = {COMPILE_EXECUTABLE, .sanitize = sanitize, .compiler = languages[written_in].tool,
                       .output = ".program", .process = sandbox_spec(box, &(text_list){0}, true)};
    job.process.output_limit = MAX_SOURCE_BYTES;
    job.process.seconds = COMPILE_SECONDS;
    job.process.max_seconds = 3 * COMPILE_SECONDS;
    job.process.memory_limit = COMPILE_MEMORY;

    text_list_add(&job.arguments, languages[written_in].standard);
    if (sanitize) text_list_add(&job.arguments, "-DSANITIZED");
    text_list_add(&job.arguments, assignment->files[written_in]);
    if (assignment->task != TASK_PROGRAM) {
        process_add_words(&job.arguments, "-Dmain=main_of_student -iquote .");
        text_list_take(&job.arguments, text_format(".grader/%s.c", lab_task_names[assignment->task]));
    }
    return job;
}

static bool compile(const lab *assignment, language written_in, bool sanitize, submission *work,
                    gb_error *error) {
    compile_job job = job_for(assignment, written_in, sanitize, &work->box);
    process_result result;
    bool started = compile_run(&job, &result, error);
    text_list_free(&job.arguments);
    if (!started) return false;

    char *said = quote_start(&result), *ending = process_describe(&result);
    if (!process_succeeded(&result))
        work->build_error = text_format("%s does not compile: the compiler %s.\n\n%s",
                                        assignment->files[written_in], ending, said);
    else if (said[0])
        work->warnings = text_copy(said);
    free(ending);
    free(said);
    process_result_free(&result);
    text_list_add(&work->command, "./.program");
    return true;
}

static bool prepare(const lab *assignment, const submission_source *source, const char *file,
                    submission *work, gb_error *error) {
    language written_in = language_of(assignment, file);
    work->folder = path_folder(file);
    if (!sandbox_import_tool(&work->box, languages[written_in].tool))
        return fail(error, "grading %s needs %s, which is not on the path", file, languages[written_in].tool);
    if (!source->shares_folder && !stage_sources(work->folder, work->box.folder, error)) return false;
    if (!stage(assignment, file, written_in, work, error)) return false;
    if (written_in != LANGUAGE_PYTHON) return compile(assignment, written_in, source->sanitize, work, error);

    text_list_add(&work->command, languages[written_in].tool);
    if (assignment->task != TASK_PROGRAM) text_list_add(&work->command, ".grader/path.py");
    text_list_add(&work->command, assignment->files[written_in]);
    return true;
}

static bool open_sandbox(const lab *assignment, const submission_source *source, sandbox *box,
                         gb_error *error) {
    text_list secrets = {0};
    char *labs = resource_path("labs"), *here = realpath(".", NULL);
    text_list_add(&secrets, labs);
    text_list_add(&secrets, assignment->folder);
    /* Containers often work in /usr/src, and /usr is in sight. */
    if (here && sandbox_is_system_path(here) && strstr(here, "/src")) text_list_add(&secrets, here);
    for (size_t i = 0; i < source->secrets.count; i++) text_list_add(&secrets, source->secrets.items[i]);
    bool opened = sandbox_open(source->method, &secrets, box, error);
    text_list_free(&secrets);
    free(here);
    free(labs);
    return opened;
}

bool submission_open(const lab *assignment, const submission_source *source, submission *work,
                     gb_error *error) {
    *work = (submission){0};
    if (source->program && assignment->task != TASK_PROGRAM)
        return fail(error, "the lab %s grades a function, so it takes a folder and not --program",
                    assignment->name);
    if (!source->program && !path_exists(source->path)) return fail(error, "there is no %s", source->path);
    if (!open_sandbox(assignment, source, &work->box, error)) return false;
    if (source->program)
        return sandbox_import_command(&work->box, source->program, &source->extras, &work->command, error);

    char *file = find_source(assignment, source->path);
    if (!file) work->build_error = describe_missing(assignment);
    bool prepared = !file || prepare(assignment, source, file, work, error);
    free(file);
    return prepared;
}

process_spec submission_process(submission *work, double seconds, double max_seconds) {
    process_spec spec = sandbox_spec(&work->box, &work->command, false);
    spec.seconds = seconds;
    spec.max_seconds = max_seconds;
    spec.memory_limit = SUBMISSION_MEMORY;
    return spec;
}

void submission_close(submission *work) {
    if (work->driver) process_finish(work->driver, 0, NULL);
    sandbox_close(&work->box);
    text_list_free(&work->command);
    free(work->folder);
    free(work->build_error);
    free(work->warnings);
    *work = (submission){0};
}
