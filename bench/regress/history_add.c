#include "regress/history.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "support/files.h"

/* The start of the file's name. Only letters and digits are kept, since a run file can hold any text. */
static char *file_name_stem(const run_file *run) {
    char *stem = run->repository.commit
                     ? text_format("%06lld-%.10s", (long long)run->repository.order, run->repository.commit)
                     : text_format("%.20s", run->created ? run->created : "run");
    for (char *at = stem; *at; at++) {
        if (!isalnum((unsigned char)*at)) *at = '-';
    }
    return stem;
}

static bool holds_run(const char *path, const run_file *run) {
    json_t *stored = json_read(path, NULL);
    bool same = stored && json_equal(stored, run->json);
    json_decref(stored);
    return same;
}

static bool store_under_free_name(const run_file *run, const char *folder, const char *stem, char **path,
                                  gb_error *error) {
    for (int copy = 1;; copy++) {
        free(*path);
        *path = copy == 1 ? text_format("%s/%s.json", folder, stem)
                          : text_format("%s/%s-%d.json", folder, stem, copy);
        /* Claiming the name first keeps two jobs that add at once from taking the same one. */
        int claim = open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (claim >= 0) {
            close(claim);
            if (run_file_save(run, *path, error)) return true;
            unlink(*path);
            return false;
        }
        if (errno != EEXIST) return fail_errno(error, "cannot write %s", *path);
        if (holds_run(*path, run)) return true;
    }
}

/* Signals wait, or a Ctrl-C could leave the claimed name as an empty file. */
bool history_store(const char *folder, const run_file *run, char **stored, gb_error *error) {
    char *stem = file_name_stem(run);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool done = folder_create(folder, error) && store_under_free_name(run, folder, stem, stored, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(stem);
    return done;
}

bool history_add(const char *folder, const char *run_path, char **stored, gb_error *error) {
    run_file run;
    *stored = NULL;
    if (!run_file_load(run_path, &run, error)) return false;
    bool done = history_store(folder, &run, stored, error);
    run_file_free(&run);
    return done;
}
