/* The files of a commit or of the working tree: listed and hashed first, and written out only if they
 * have to be built. The repository, its index and its working tree are only read. */
#pragma once

#include <time.h>

#include "support/text.h"

/* Git's modes. */
typedef enum {
    SOURCE_FILE = 0100644,
    SOURCE_EXECUTABLE = 0100755,
    SOURCE_LINK = 0120000,
    SOURCE_SUBMODULE = 0160000,
} source_kind;

typedef struct {
    char *path; /* from the root */
    source_kind kind;
    char *id;     /* git's name for its content, or for a submodule's commit */
    bool on_disk; /* it is to be copied from the working tree */
    bool is_tracked, is_laid_over;
    struct timespec modified; /* on disk, before it was hashed */
    size_t rank;              /* of two files with one path, the higher counts */
} source_file;
typedef LIST(source_file) source_list;

/* Set the first three fields, and leave the rest zero. */
typedef struct {
    const char *root;
    const char *commit;        /* NULL for the working tree */
    const text_list *left_out; /* files and folders that are no sources, from the root; or NULL */

    source_list files;      /* by path */
    uint64_t revision_hash; /* of the tracked files, before anything was laid over them */
} source_tree;

/* Of the working tree, it lists the files that git does not ignore. */
bool source_tree_list(source_tree *tree, gb_error *error);
/* Lays a file or a folder of the working tree over it. `path` is from the root. */
bool source_tree_lay_over(source_tree *tree, const char *path, gb_error *error);
/* Equal for equal files, whichever commit or working tree they are in. */
uint64_t source_tree_hash(const source_tree *tree);
/* The same without the untracked files, unless they were laid over it. */
uint64_t source_tree_tracked_hash(const source_tree *tree);
void source_tree_free(source_tree *tree);

/* Adds what a commit holds. `objects` is as in git_place. */
bool source_list_add_commit(source_list *files, const char *root, const char *objects, const char *commit,
                            gb_error *error);
void source_list_free(source_list *files);

/* Of the submodules whose commits this clone lacks, so that a copy without them is told from a later one. */
uint64_t source_tree_absent_hash(const source_tree *tree);

/* How a copy falls short of its list. */
typedef struct {
    bool lacks_submodule;
    bool has_changed_file; /* since it was hashed */
} copy_faults;

/* Writes it into a new folder, with its submodules. One that is not in this clone is fetched aside, if
 * `may_fetch` and git is not set to leave it alone. If it cannot be had, that is a warning. */
bool source_tree_write(const source_tree *tree, const char *folder, bool may_fetch, copy_faults *faults,
                       gb_error *error);
