#include "measure/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"

journal journal_without_file(void) { return (journal){.descriptor = -1, .entries = json_array()}; }

/* Takes the whole lines up to the first that is torn, and returns their length. */
static size_t take_lines(journal *side, const char *content, size_t size) {
    size_t good = 0;
    for (const char *end; (end = memchr(content + good, '\n', size - good));
         good = (size_t)(end - content) + 1) {
        json_t *line = json_loadb(content + good, (size_t)(end - content) - good, 0, NULL);
        if (!line) break;
        if (side->header)
            json_array_append_new(side->entries, line);
        else
            side->header = line;
    }
    return good;
}

static bool read_lines(journal *side, gb_error *error) {
    off_t size = lseek(side->descriptor, 0, SEEK_END);
    char *content = must_allocate(size > 0 ? (size_t)size : 1, 1);
    bool read = size >= 0 && pread(side->descriptor, content, (size_t)size, 0) == size &&
                ftruncate(side->descriptor, (off_t)take_lines(side, content, (size_t)size)) == 0;
    if (!read) error_set_from_errno(error, "cannot read %s", side->path);
    free(content);
    return read;
}

/* A POSIX lock works over NFS, and no child inherits it. A file system without locks goes without. */
static bool lock(const journal *side, gb_error *error) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(side->descriptor, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN) ||
           fail(error, "another gridbench is writing %s", side->path);
}

bool journal_open(const char *run_path, journal *side, gb_error *error) {
    *side = journal_without_file();
    side->path = text_format("%s.partial", run_path);
    side->descriptor = open(side->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool opened = side->descriptor >= 0 || fail_errno(error, "cannot write %s", run_path);
    if (opened && lock(side, error) && read_lines(side, error)) return true;
    journal_close(side, true);
    return false;
}

static bool write_line(const journal *side, const json_t *value, gb_error *error) {
    if (side->descriptor < 0) return true;
    char *text = json_dumps(value, JSON_COMPACT);
    bool written = text && dprintf(side->descriptor, "%s\n", text) >= 0 && fdatasync(side->descriptor) == 0;
    if (!written) error_set_from_errno(error, "cannot write %s", side->path);
    free(text);
    return written;
}

bool journal_restart(journal *side, json_t *header, gb_error *error) {
    json_decref(side->header);
    side->header = header;
    json_array_clear(side->entries);
    if (side->descriptor >= 0 && ftruncate(side->descriptor, 0) != 0)
        return fail_errno(error, "cannot write %s", side->path);
    return write_line(side, header, error);
}

bool journal_append(journal *side, json_t *entry, gb_error *error) {
    bool written = write_line(side, entry, error);
    if (written) json_array_append(side->entries, entry);
    json_decref(entry);
    return written;
}

void journal_close(journal *side, bool keep) {
    if (side->descriptor >= 0) {
        if (!keep) unlink(side->path);
        close(side->descriptor);
    }
    free(side->path);
    json_decref(side->header);
    json_decref(side->entries);
    *side = (journal){.descriptor = -1};
}
