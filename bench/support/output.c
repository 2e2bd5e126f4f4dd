/* Writes a temporary file beside the target, and renames it into place. */
#include "support/files.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/clock.h"

static FILE *open_temporary(output *file, const struct stat *replaced) {
    char *folder = path_folder(file->path);
    file->temporary_path =
        text_format("%s/.gridbench-draft-%d-%llx", folder, (int)gettid(), (unsigned long long)clock_ns());
    free(folder);
    FILE *stream = fopen(file->temporary_path, "wxe");
    if (stream && replaced) fchmod(fileno(stream), replaced->st_mode & 0777);
    return stream;
}

bool output_open(output *file, const char *path, gb_error *error) {
    *file = (output){.stream = stdout};
    if (!path || strcmp(path, "-") == 0) return true;

    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) { /* a device or a pipe must not be renamed over */
        file->path = text_copy(path);
        file->stream = fopen(path, "we");
    } else {
        char *resolved = realpath(path, NULL);
        file->path = resolved ? resolved : text_copy(path);
        file->stream = open_temporary(file, exists ? &status : NULL);
    }
    if (file->stream) return true;
    error_set_from_errno(error, "cannot write %s", path);
    output_discard(file);
    return false;
}

bool output_commit(output *file, gb_error *error) {
    bool done = fflush(file->stream) == 0 && !ferror(file->stream);
    if (done && file->temporary_path)
        done = fsync(fileno(file->stream)) == 0 && rename(file->temporary_path, file->path) == 0;
    if (!done) error_set_from_errno(error, "cannot write %s", file->path ? file->path : "standard output");
    output_discard(file);
    return done;
}

void output_discard(output *file) {
    if (file->stream && file->stream != stdout) fclose(file->stream);
    if (file->temporary_path) unlink(file->temporary_path);
    free(file->temporary_path);
    free(file->path);
    *file = (output){0};
}
