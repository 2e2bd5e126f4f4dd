#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/inputs.h"

static bool read_to_end(int descriptor, char **content, size_t *size) {
    struct stat status;
    bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    /* One byte for the NUL, and one so that the end of the file is seen without growing. */
    size_t capacity = (sized ? (size_t)status.st_size : 1 << 16) + 2;
    *size = 0;
    for (;;) {
        char *larger = realloc(*content, capacity);
        if (!larger) return false;
        *content = larger;
        while (*size + 1 < capacity) {
            ssize_t got = read(descriptor, *content + *size, capacity - *size - 1);
            if (got < 0 && errno != EINTR) return false;
            if (got > 0) *size += (size_t)got;
            (*content)[*size] = '\0';
            if (got == 0) return true;
        }
        capacity += capacity / 2 + 4096;
    }
}

bool file_peek(const char *path, char **content, size_t *size, gb_error *error) {
    bool standard_input = strcmp(path, "-") == 0;
    int descriptor = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    size_t ignored;
    *content = NULL;
    bool done = descriptor >= 0 && read_to_end(descriptor, content, size ? size : &ignored);
    if (!done) {
        error_set_from_errno(error, "cannot read %s", standard_input ? "standard input" : path);
        free(*content);
        *content = NULL;
    }
    if (descriptor >= 0 && !standard_input) close(descriptor);
    return done;
}

bool file_read(const char *path, char **content, size_t *size, gb_error *error) {
    inputs_add(path);
    return file_peek(path, content, size, error);
}

bool file_write(const char *path, const void *content, size_t size, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) return false;
    if (size > 0) fwrite(content, 1, size, file.stream);
    return output_commit(&file, error);
}

static bool folder_copy(const char *from, const char *to, gb_error *error) {
    text_list names = {0};
    bool done = folder_list(from, &names, error) && folder_create(to, error);
    for (size_t i = 0; done && i < names.count; i++) {
        char *source = path_join(from, names.items[i]), *target = path_join(to, names.items[i]);
        done = file_copy(source, target, error);
        free(source);
        free(target);
    }
    text_list_free(&names);
    return done;
}

bool file_copy(const char *from, const char *to, gb_error *error) {
    struct stat status;
    if (stat(from, &status) != 0) return fail_errno(error, "cannot read %s", from);
    if (S_ISDIR(status.st_mode)) return folder_copy(from, to, error);
    if (!S_ISREG(status.st_mode)) return fail(error, "%s is neither a file nor a folder", from);
    char *content;
    size_t size;
    bool done = file_peek(from, &content, &size, error) && file_write(to, content, size, error);
    free(content);
    if (!done) return false;
    mode_t mode = (status.st_mode & 0777) | S_IWUSR; /* the original may be installed and read-only */
    return chmod(to, mode) == 0 || fail_errno(error, "cannot write %s", to);
}

bool file_copy_between(const char *from_folder, const char *to_folder, const char *name, gb_error *error) {
    char *from = path_join(from_folder, name), *to = path_join(to_folder, name);
    bool copied = file_copy(from, to, error);
    free(to);
    free(from);
    return copied;
}

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_join(const char *folder, const char *name) {
    return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return text_copy(".");
    return text_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *path_name(const char *path) { return basename(path); }

char *path_from(const char *folder, const char *path) {
    return *path == '/' ? text_copy(path) : path_join(folder, path);
}

char *path_absolute(const char *path) {
    char *whole = realpath(path, NULL);
    return whole ? whole : text_copy(path);
}

const char *path_within(const char *folder, const char *path) {
    size_t length = strlen(folder) - text_ends_with(folder, "/");
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/')) return NULL;
    return path + length + strspn(path + length, "/");
}

char *link_read(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : text_format("%.*s", (int)length, target);
}

bool folder_create(const char *path, gb_error *error) {
    if (path_is_folder(path)) return true;
    char *parent = path_folder(path);
    bool ready = path_exists(parent) || strcmp(parent, path) == 0 || folder_create(parent, error);
    free(parent);
    if (!ready) return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path))) return true;
    return fail_errno(error, "cannot create the folder %s", path);
}

bool folder_list(const char *path, text_list *names, gb_error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) return fail_errno(error, "cannot read the folder %s", path);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) text_list_add(names, name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

void folder_list_deep(const char *path, text_list *files, text_list *folders) {
    text_list names = {0};
    if (folder_list(path, &names, NULL) && folders) text_list_add(folders, path);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(path, names.items[i]);
        struct stat status;
        if (lstat(inner, &status) == 0 && S_ISDIR(status.st_mode))
            folder_list_deep(inner, files, folders);
        else if (files)
            text_list_add(files, inner);
        free(inner);
    }
    text_list_free(&names);
}

char *folder_create_temporary(gb_error *error) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = "/tmp";
    char *path = path_join(parent, "gridbench-XXXXXX");
    if (mkdtemp(path)) return path;
    error_set_from_errno(error, "cannot create a folder in %s", parent);
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    if (path) nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
