/* Brings into a sandbox what a command needs from outside it. A toolchain is mounted where it is. Anything
 * else is copied, so that the files beside it stay hidden and its permissions do not matter. */
#include "lab/sandbox/sandbox.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"

enum { MAX_COPIED_FILES = 5000, MAX_COPIED_BYTES = 512 << 20, MAX_LINKS = 8 };

static bool listed_above(const text_list *folders, const char *path) {
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_within(path, folders->items[i])) return true;
    return false;
}

/* The system's folders are shown unasked, bar any secret folder among them. */
static bool is_always_shown(const sandbox *box, const char *path) {
    return sandbox_is_system_path(path) && !listed_above(&box->secrets, path);
}

static bool exists_in(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool exists = path_exists(path);
    free(path);
    return exists;
}

/* Absolute and without dots, but with its links left as they are. */
static char *absolute_path(const char *path) {
    char here[PATH_MAX] = "";
    if (path[0] != '/' && !getcwd(here, sizeof here)) here[0] = '\0';
    bool from_home = text_starts_with(path, "~/") && getenv("HOME");
    char *whole = text_format("%s/%s", from_home ? getenv("HOME") : here, path + from_home);
    char *plain = must_allocate(strlen(whole) + 2, 1), *end = plain, *rest = NULL;
    for (char *part = strtok_r(whole, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0 && end > plain) *(end = strrchr(plain, '/')) = '\0';
        if (strcmp(part, ".") != 0 && strcmp(part, "..") != 0) end += sprintf(end, "/%s", part);
    }
    if (end == plain) *plain = '/';
    free(whole);
    return plain;
}

/* ---- Toolchains ---------------------------------------------------------------------------- */

/* A program in PREFIX/bin or PREFIX/shims, beside libraries. Only these parts of the prefix are
 * shown, since it may be a home folder. */
static bool show_prefix(sandbox *box, const char *program) {
    static const char *const parts[] = {"bin",  "lib",   "lib64",   "libexec",  "include", "pyvenv.cfg",
                                        "conf", "shims", "version", "versions", "plugins"};
    char *folder = path_folder(program), *prefix = path_folder(folder);
    bool is_toolchain = (strcmp(path_name(folder), "bin") == 0 || strcmp(path_name(folder), "shims") == 0) &&
                        (exists_in(prefix, "lib") || exists_in(prefix, "libexec"));
    for (size_t i = 0; is_toolchain && i < COUNT_OF(parts); i++) {
        char *part = path_join(prefix, parts[i]);
        if (path_exists(part) && !listed_above(&box->shown, part)) text_list_add(&box->shown, part);
        free(part);
    }
    free(prefix);
    free(folder);
    return is_toolchain;
}

/* Follows links one at a time: a virtual environment's python leads to another installation. */
static bool show_toolchain(sandbox *box, const char *program) {
    char *at = absolute_path(program), target[PATH_MAX];
    bool usable = true;
    for (int links = 0; usable && links < MAX_LINKS; links++) {
        usable = is_always_shown(box, at) || show_prefix(box, at);
        ssize_t size = readlink(at, target, sizeof target - 1);
        if (size < 0) break;
        target[size] = '\0';
        char *folder = path_folder(at),
             *next = target[0] == '/' ? text_copy(target) : path_join(folder, target);
        free(at);
        at = absolute_path(next);
        free(next);
        free(folder);
    }
    free(at);
    return usable;
}

static void search_first(sandbox *box, const char *program) {
    char *folder = path_folder(program), *search_path = text_format("%s:%s", folder, box->search_path);
    free(box->search_path);
    box->search_path = search_path;
    free(folder);
}

/* A version manager's python is a script that takes a tenth of a second to find the real one, so it
 * is asked once. It comes from the instructor's path, and is no student's code. */
static char *find_tool(const char *name) {
    char *found = process_find(name), *real = NULL;
    if (!found || !strstr(found, "/shims/python")) return found;
    process_spec ask = {.argv = (char *[]){found, "-Ic", "import sys; print(sys.executable, end='')", NULL},
                        .folder = "/",
                        .seconds = 10};
    if (!process_check(&ask, &real, NULL)) return found;
    free(found);
    return real;
}

bool sandbox_import_tool(sandbox *box, const char *name) {
    char *found = find_tool(name);
    if (found && show_toolchain(box, found)) search_first(box, found);
    free(found);
    return found != NULL;
}

static void show_if_linked(sandbox *box, const char *program) {
    char *real = realpath(program, NULL);
    if (real) show_toolchain(box, real);
    free(real);
}

/* A student wrote the "#!" line, so it can bring in a toolchain but never a file. */
static void import_interpreter(sandbox *box, const char *script) {
    char line[256] = "", first[256], second[256] = "";
    FILE *file = fopen(script, "re");
    if (!file) return;
    bool has_line = fgets(line, sizeof line, file) && sscanf(line, "#! %255s %255s", first, second) > 0;
    fclose(file);
    if (!has_line) return;
    if (strcmp(path_name(first), "env") != 0)
        show_toolchain(box, first);
    else if (!strchr(second, '/'))
        sandbox_import_tool(box, second);
}

/* ---- Copies -------------------------------------------------------------------------------- */

typedef struct {
    sandbox *box;
    size_t files, bytes;
    gb_error *error;
} import_job;

static bool make_folder(const import_job *job, const char *path) {
    if (!folder_create(path, job->error)) return false;
    char *above = text_copy(path);
    for (; strlen(above) > strlen(job->box->root); *strrchr(above, '/') = '\0') chmod(above, 0755);
    free(above);
    return true;
}

static bool copy_file(import_job *job, const char *path, const struct stat *about) {
    job->bytes += (size_t)about->st_size;
    if (++job->files > MAX_COPIED_FILES || job->bytes > MAX_COPIED_BYTES)
        return fail(job->error, "that is more than %d files or %s", MAX_COPIED_FILES,
                    label_bytes(MAX_COPIED_BYTES).text);
    char *copy = sandbox_copy_path(job->box, path), *folder = path_folder(copy);
    bool copied = make_folder(job, folder) && file_copy(path, copy, job->error);
    if (copied) chmod(copy, about->st_mode & 0111 ? 0755 : 0644);
    free(folder);
    free(copy);
    return copied;
}

/* Links and hidden files stay behind. */
static bool copy_folder(import_job *job, const char *path) {
    text_list names = {0};
    char *copy = sandbox_copy_path(job->box, path);
    bool copied = make_folder(job, copy) && folder_list(path, &names, job->error);
    for (size_t i = 0; copied && i < names.count; i++) {
        char *inner = path_join(path, names.items[i]);
        struct stat about;
        if (names.items[i][0] != '.' && lstat(inner, &about) == 0) {
            if (S_ISREG(about.st_mode)) copied = copy_file(job, inner, &about);
            if (S_ISDIR(about.st_mode) && !sandbox_is_secret(job->box, inner))
                copied = copy_folder(job, inner);
        }
        free(inner);
    }
    text_list_free(&names);
    free(copy);
    return copied;
}

/* A student's file could be a link to the model solution. */
static bool links_to_secret(const sandbox *box, const char *path) {
    char *folder = path_folder(path), *real_folder = realpath(folder, NULL), *real = realpath(path, NULL);
    bool links = real && real_folder && listed_above(&box->secrets, real) &&
                 !listed_above(&box->secrets, real_folder) && !path_is_folder(real);
    free(real);
    free(real_folder);
    free(folder);
    return links;
}

static bool is_in_sight(sandbox *box, const char *path, bool is_program) {
    if (path[1] == '\0' || path_is_within(path, "/dev") || path_is_within(path, "/proc")) return true;
    if (listed_above(&box->copied, path)) return true;
    return (is_program && show_toolchain(box, path)) || is_always_shown(box, path);
}

static bool import_path(import_job *job, const char *named, bool may_be_folder) {
    char *path = absolute_path(named);
    struct stat about;
    bool imported = true, exists = stat(path, &about) == 0;
    bool is_file = exists && S_ISREG(about.st_mode), is_folder = exists && S_ISDIR(about.st_mode);
    bool is_program = is_file && access(path, X_OK) == 0;
    if (is_program) import_interpreter(job->box, path);
    if (links_to_secret(job->box, path)) {
        imported = fail(job->error, "%s is a link into a folder that submissions may not see", named);
    } else if ((is_file || (is_folder && may_be_folder)) && !is_in_sight(job->box, path, is_program)) {
        if (is_program) show_if_linked(job->box, path);
        imported = is_file ? copy_file(job, path, &about) : copy_folder(job, path);
        if (!imported) error_add_context(job->error, "cannot bring %s into the sandbox", named);
        text_list_add(&job->box->copied, path);
    }
    free(path);
    return imported;
}

/* ---- A command line ------------------------------------------------------------------------ */

static bool import_word(import_job *job, const char *word, bool may_be_folder) {
    if (!import_path(job, word, may_be_folder)) return false;
    char *tool = strchr(word, '/') ? NULL : find_tool(word);
    bool imported = !tool || import_path(job, tool, false);
    if (tool && !sandbox_is_system_path(tool)) search_first(job->box, tool);
    free(tool);
    return imported;
}

/* A word may hold more names: "lib.jar:classes", "--script=a.py", or the line after sh -c. */
static bool import_parts(import_job *job, char *word) {
    if (!import_word(job, word, true)) return false;
    static const char separators[] = " \t\n'\";&|<>()=:,";
    bool is_prose = strpbrk(word, " \n") != NULL, imported = true;
    if (!strpbrk(word, separators)) return true;
    char *rest = NULL;
    for (char *part = strtok_r(word, separators, &rest); imported && part;
         part = strtok_r(NULL, separators, &rest))
        imported = import_word(job, part, !is_prose);
    return imported;
}

/* Splits as a shell does, without expanding anything. */
static bool import_named(import_job *job, const char *line) {
    char *word = must_allocate(strlen(line) + 1, 1), quote = 0;
    size_t length = 0;
    bool imported = true;
    for (const char *at = line; imported; at++) {
        if (*at == '\0' || (!quote && strchr(" \t\n;&|<>()", *at))) {
            word[length] = '\0';
            if (length > 0) imported = import_parts(job, word);
            if (*at == '\0') break;
            length = 0;
        } else if (*at == quote || (!quote && strchr("'\"", *at))) {
            quote = (char)(quote ? 0 : *at);
        } else {
            if (*at == '\\' && quote != '\'' && at[1]) at++;
            word[length++] = *at;
        }
    }
    free(word);
    return imported;
}

/* A separate user has no mounts of its own, so the line is pointed at the copies. */
static char *point_at_copies(const sandbox *box, const char *line) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (const char *at = line; *at; fputc(*at++, out)) {
        bool is_copied = false;
        if (at > line && !strchr(" \t\n'\";&|<>()=:,", at[-1])) continue;
        for (size_t i = 0; i < box->copied.count; i++)
            is_copied |= text_starts_with(at, box->copied.items[i]);
        if (is_copied) fprintf(out, "%s/copies", box->root);
    }
    fclose(out);
    return text;
}

static bool refuse_missing_program(const char *line, gb_error *error) {
    text_list words = {0};
    process_add_command(&words, line);
    char *found = words.count > 0 ? process_find(words.items[0]) : NULL;
    bool exists = found != NULL;
    if (!exists)
        gb_fail(error, GB_INVALID, "cannot run \"%s\": there is no such program, or it is not executable",
                words.count > 0 ? words.items[0] : line);
    free(found);
    text_list_free(&words);
    return exists;
}

bool sandbox_import_command(sandbox *box, const char *line, const text_list *extras, text_list *words,
                            gb_error *error) {
    if (!refuse_missing_program(line, error)) return false;
    import_job job = {.box = box, .error = error};
    box->start_in = absolute_path(".");
    for (size_t i = 0; i < extras->count; i++) {
        if (!path_exists(extras->items[i])) return fail(error, "there is no %s", extras->items[i]);
        if (!import_path(&job, extras->items[i], true)) return false;
    }
    if (box->method != SANDBOX_NONE && !import_named(&job, line)) return false;
    if (box->method != SANDBOX_USER) {
        process_add_command(words, line);
        return true;
    }
    char *copy_of_here = sandbox_copy_path(box, box->start_in), *pointed = point_at_copies(box, line);
    free(box->start_in);
    box->start_in = copy_of_here;
    process_add_command(words, pointed);
    free(pointed);
    return make_folder(&job, copy_of_here);
}
