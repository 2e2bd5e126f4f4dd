/* Writes a source tree out, so that a build there reaches nothing in the working tree. */
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/git.h"
#include "project/source_tree.h"
#include "project/submodules.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/process.h"
#include "support/terminal.h"

typedef struct {
    const char *root, *top;
    char *index;
    char *objects; /* of the submodules; NULL until one is met */
    bool may_fetch;
    copy_faults faults;
    time_t started;
} tree_writer;

/* Through an index of our own. `git archive` would leave out files that are marked export-ignore. */
static bool write_commit(const tree_writer *writer, const char *commit, const char *folder, gb_error *error) {
    git_place place = {writer->root, writer->index, .objects = writer->objects};
    char *prefix = text_format("--prefix=%s/", folder);
    bool written = git_do(place, WORDS("read-tree", commit), error) &&
                   git_do(place, WORDS("checkout-index", "--all", "--force", prefix), error);
    free(prefix);
    return written;
}

/* ---- Submodules --------------------------------------------------------------------------- */

static bool has_commit(const tree_writer *writer, const char *commit) {
    return git_do((git_place){writer->root, .objects = writer->objects}, WORDS("cat-file", "-e", commit),
                  NULL);
}

static bool obtain_commit(tree_writer *writer, const char *commit, const char *url, gb_error *error) {
    if (!writer->objects) writer->objects = submodules_objects(writer->root);
    if (has_commit(writer, commit)) return true;
    if (!url || !writer->may_fetch) return fail(error, "`git submodule update --init` may bring it");
    fprintf(stderr, "Fetching %s aside...\n", url);
    if (!submodule_fetch(url, commit, &writer->objects, error)) return false;
    return has_commit(writer, commit) || fail(error, "%s does not have it either", url);
}

uint64_t source_tree_absent_hash(const source_tree *tree) {
    tree_writer finder = {.root = tree->root};
    uint64_t hash = 0;
    for (size_t i = 0; i < tree->files.count; i++) {
        const source_file *file = &tree->files.items[i];
        if (file->kind == SOURCE_SUBMODULE && !obtain_commit(&finder, file->id, NULL, NULL))
            hash_add_text(&hash, file->id);
    }
    free(finder.objects);
    return hash;
}

static bool write_submodules(tree_writer *writer, const source_list *files, const char *parent,
                             const char *parent_url, gb_error *error);

static bool write_submodule(tree_writer *writer, const char *commit, const char *folder,
                            const char *parent_url, gb_error *error) {
    char *url = submodule_url(writer->root, writer->top, folder, parent_url);
    source_list files = {0};
    gb_error why;
    bool written = folder_create(folder, error);
    if (written && obtain_commit(writer, commit, url, &why)) {
        written = write_commit(writer, commit, folder, error) &&
                  source_list_add_commit(&files, writer->root, writer->objects, commit, error) &&
                  write_submodules(writer, &files, folder, url, error);
    } else if (written) {
        print_warning("the submodule %s is left empty, since this clone lacks its commit %.10s: %s",
                      path_within(writer->top, folder), commit, why.message);
        writer->faults.lacks_submodule = true;
    }
    source_list_free(&files);
    free(url);
    return written;
}

static bool write_submodules(tree_writer *writer, const source_list *files, const char *parent,
                             const char *parent_url, gb_error *error) {
    bool written = true;
    for (size_t i = 0; written && i < files->count; i++) {
        if (files->items[i].kind != SOURCE_SUBMODULE) continue;
        char *folder = path_join(parent, files->items[i].path);
        written = write_submodule(writer, files->items[i].id, folder, parent_url, error);
        free(folder);
    }
    return written;
}

/* ---- Files from the working tree ---------------------------------------------------------- */

/* Removes whatever the commit has at the path, or in place of its folders: a link there could lead the
 * copy out of the tree. */
static bool make_room(const tree_writer *writer, const char *path, gb_error *error) {
    char *parent = text_copy(path);
    for (char *slash = parent + strlen(writer->top); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        unlink(parent); /* which leaves a folder alone */
    }
    *strrchr(parent, '/') = '\0';
    folder_remove(path);
    bool made = folder_create(parent, error);
    free(parent);
    return made;
}

/* An untracked file may be an old build's product. Made older than the tracked ones, it is built again. */
static void set_age(const tree_writer *writer, const source_file *file, const char *copy) {
    struct timespec time = file->modified;
    if (time.tv_sec >= writer->started - 1) time.tv_sec = writer->started - 2;
    if (!file->is_tracked) utimensat(AT_FDCWD, copy, (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW);
}

static bool is_unchanged(const source_file *file, const char *original) {
    struct stat status;
    return (file->kind == SOURCE_LINK ? lstat : stat)(original, &status) == 0 &&
           status.st_mtim.tv_sec == file->modified.tv_sec && status.st_mtim.tv_nsec == file->modified.tv_nsec;
}

static bool copy_from_disk(tree_writer *writer, const source_file *file, gb_error *error) {
    char *original = path_join(writer->root, file->path), *copy = path_join(writer->top, file->path);
    char *target = file->kind == SOURCE_LINK ? link_read(original) : NULL;
    bool copied = make_room(writer, copy, error);
    if (copied && target) copied = symlink(target, copy) == 0 || fail_errno(error, "cannot write %s", copy);
    if (copied && !target && path_exists(original)) copied = file_copy(original, copy, error);
    if (!is_unchanged(file, original)) writer->faults.has_changed_file = true;
    set_age(writer, file, copy);
    free(target);
    free(copy);
    free(original);
    return copied;
}

/* ---- Links -------------------------------------------------------------------------------- */

static bool climbs_out(const char *link_path, const char *target) {
    int depth = 0;
    for (const char *at = link_path; (at = strchr(at, '/')); at++) depth++;
    for (; text_starts_with(target, "../"); target += 3) depth--;
    return depth < 0;
}

/* An absolute link into the repository would give every revision today's file, and a relative one out of
 * it would lead nowhere. NULL for any other. */
static char *mended_target(const tree_writer *writer, const char *link_path, const char *target) {
    if (*target != '/' && !climbs_out(link_path, target)) return NULL;
    char *original = path_join(writer->root, link_path), *folder = path_folder(original);
    char *whole = path_from(folder, target), *real = path_absolute(whole);
    const char *inside = path_within(writer->root, real);
    char *mended = inside ? path_join(writer->top, inside) : text_copy(whole);
    free(real);
    free(whole);
    free(folder);
    free(original);
    return mended;
}

static bool mend_links(const tree_writer *writer, gb_error *error) {
    text_list paths = {0};
    folder_list_deep(writer->top, &paths, NULL);
    bool done = true;
    for (size_t i = 0; done && i < paths.count; i++) {
        const char *path = paths.items[i];
        char *target = link_read(path);
        char *mended = target ? mended_target(writer, path_within(writer->top, path), target) : NULL;
        if (mended && (unlink(path) != 0 || symlink(mended, path) != 0))
            done = fail_errno(error, "cannot write %s", path);
        free(mended);
        free(target);
    }
    text_list_free(&paths);
    return done;
}

/* ---- The tree ----------------------------------------------------------------------------- */

/* `within` picks the files that are in submodules, or else those that are not. */
static bool copy_files(tree_writer *writer, const source_list *files, bool within, gb_error *error) {
    text_list submodules = {0};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].kind == SOURCE_SUBMODULE) text_list_add(&submodules, files->items[i].path);
    bool copied = true;
    for (size_t i = 0; copied && i < files->count; i++) {
        const source_file *file = &files->items[i];
        bool is_within = false;
        for (size_t k = 0; k < submodules.count; k++)
            is_within |= !!path_within(submodules.items[k], file->path);
        if (file->on_disk && is_within == within) copied = copy_from_disk(writer, file, error);
    }
    text_list_free(&submodules);
    return copied;
}

bool source_tree_write(const source_tree *tree, const char *folder, bool may_fetch, copy_faults *faults,
                       gb_error *error) {
    char *scratch = process_scratch_folder(error);
    if (!scratch) return false;
    tree_writer writer = {tree->root, folder, path_join(scratch, "index"), .may_fetch = may_fetch,

                          .started = time(NULL)};
    /* The submodules need .gitmodules, and an adapter may lie within one of them. */
    bool written = folder_create(folder, error) &&
                   (!tree->commit || write_commit(&writer, tree->commit, folder, error)) &&
                   copy_files(&writer, &tree->files, false, error) &&
                   write_submodules(&writer, &tree->files, folder, NULL, error) &&
                   copy_files(&writer, &tree->files, true, error) && mend_links(&writer, error);
    *faults = writer.faults;
    folder_remove(scratch);
    free(writer.objects);
    free(writer.index);
    free(scratch);
    return written;
}
