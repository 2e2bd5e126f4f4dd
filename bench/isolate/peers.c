/* Peers are other libraries' solvers, which the build makes into plug-ins that go by name. */
#include "isolate/candidate.h"

#include <string.h>

#include "support/files.h"
#include "support/resources.h"

char *worker_program(void) {
    const char *named = getenv("GRIDBENCH_WORKER");
    char *whole = named ? realpath(named, NULL) : NULL;
    return whole ? whole : program_path();
}

/* Beside the program in a build folder, and under the libraries' folder once installed. */
static char *peers_folder(void) {
    char *program = worker_program(), *folder = path_folder(program), *peers = path_join(folder, "peers");
    if (!path_is_folder(peers)) {
        free(peers);
        peers = path_join(folder, "../lib/gridbench/peers");
    }
    free(program);
    free(folder);
    return peers;
}

char *peer_path(const char *name) {
    char *folder = peers_folder(), *path = text_format("%s/%s.so", folder, name);
    free(folder);
    if (!strchr(name, '/') && path_exists(path)) return path;
    free(path);
    return NULL;
}

bool candidate_is_peer(const char *name) {
    char *path = peer_path(name);
    bool found = path != NULL;
    free(path);
    return found;
}

void candidate_list_peers(text_list *names) {
    char *folder = peers_folder();
    text_list files = {0};
    folder_list(folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        if (!text_ends_with(files.items[i], ".so")) continue;
        files.items[i][strlen(files.items[i]) - strlen(".so")] = '\0';
        text_list_add(names, files.items[i]);
    }
    text_list_free(&files);
    free(folder);
}
