#include "workload/formats/contents.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"

/* Copying a large file into fresh pages would take longer than parsing it. */
static bool map_if_large(const char *path, file_contents *contents) {
    enum { LARGE = 1 << 19 };
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < LARGE)
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    void *bytes = fstat(descriptor, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                      : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED) return false;
    *contents = (file_contents){bytes, (size_t)status.st_size, true};
    return true;
}

bool contents_open(const char *path, file_contents *contents, gb_error *error) {
    *contents = (file_contents){0};
    return map_if_large(path, contents) || file_read(path, &contents->bytes, &contents->size, error);
}

void contents_close(file_contents *contents) {
    if (contents->mapped)
        munmap(contents->bytes, contents->size);
    else
        free(contents->bytes);
    *contents = (file_contents){0};
}
