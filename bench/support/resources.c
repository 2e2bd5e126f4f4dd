#include "support/resources.h"

#include "support/files.h"

char *program_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    return path ? path : text_copy("gridbench");
}

/* Paths are relative to the program, so that an installed prefix can be moved. NULL if there is none. */
static char *beside_program(const char *relative) {
    char *program = program_path();
    char *folder = path_folder(program);
    char *path = path_join(folder, relative);
    char *found = realpath(path, NULL);
    free(path);
    free(folder);
    free(program);
    return found;
}

char *resource_path(const char *relative) {
    char *installed = beside_program(DATA_FROM_BIN);
    char *path = path_join(installed ? installed : SOURCE_DIR, relative);
    free(installed);
    return path;
}

char *resource_include_folder(void) {
    char *installed = beside_program(INCLUDE_FROM_BIN "/gridbench");
    char *folder = installed ? path_folder(installed) : resource_path("algorithms/include");
    free(installed);
    return folder;
}
