#include "project/source_tree.h"

#include <string.h>
#include <sys/stat.h>

#include "project/git.h"
#include "support/files.h"
#include "support/hash.h"

static void source_file_free(source_file *file) {
    free(file->path);
    free(file->id);
}

void source_list_free(source_list *files) {
    for (size_t i = 0; i < files->count; i++) source_file_free(&files->items[i]);
    LIST_FREE(files);
}

void source_tree_free(source_tree *tree) { source_list_free(&tree->files); }

/* From "MODE WORD WORD\tPATH". `ls-tree` has the id as its second word, and `ls-files` as its first. */
static source_file parse_record(const char *record, int id_word) {
    const char *id = record;
    for (int word = 0; word < id_word; word++) id = strchr(id, ' ') + 1;
    return (source_file){.path = text_copy(strchr(record, '\t') + 1),
                         .kind = (source_kind)strtol(record, NULL, 8),
                         .id = text_format("%.*s", (int)strcspn(id, " \t"), id),
                         .is_tracked = true};
}

bool source_list_add_commit(source_list *files, const char *root, const char *objects, const char *commit,
                            gb_error *error) {
    text_list records = {0};
    git_place place = {root, .objects = objects};
    bool listed = git_list(place, WORDS("ls-tree", "-r", "-z", "--full-tree", commit), &records, error);
    for (size_t i = 0; i < records.count; i++) LIST_PUSH(files, parse_record(records.items[i], 2));
    text_list_free(&records);
    return listed;
}

/* ---- Files on disk ------------------------------------------------------------------------ */

static char *join_within(const char *folder, const char *name) {
    return *folder ? path_join(folder, name) : text_copy(name);
}

static bool is_left_out(const source_tree *tree, const char *path) {
    for (size_t i = 0; tree->left_out && i < tree->left_out->count; i++)
        if (path_within(tree->left_out->items[i], path)) return true;
    return false;
}

/* Leaves out a file that was deleted, and anything that is neither a file nor a link. */
static void add_from_disk(source_tree *tree, const char *path, bool is_tracked, bool follows_link) {
    char *whole = path_join(tree->root, path);
    struct stat status;
    bool exists = (follows_link ? stat : lstat)(whole, &status) == 0;
    free(whole);
    if (!exists || is_left_out(tree, path) || !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))) return;
    source_kind kind = status.st_mode & S_IXUSR ? SOURCE_EXECUTABLE : SOURCE_FILE;
    LIST_PUSH(&tree->files, (source_file){.path = text_copy(path),
                                          .kind = S_ISLNK(status.st_mode) ? SOURCE_LINK : kind,
                                          .on_disk = true,
                                          .is_tracked = is_tracked,
                                          .modified = status.st_mtim});
}

static void add_whole_folder(source_tree *tree, const char *folder) {
    char *whole = path_join(tree->root, folder);
    text_list paths = {0};
    folder_list_deep(whole, &paths, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = path_within(tree->root, paths.items[i]);
        if (!strstr(path, "/__pycache__/")) add_from_disk(tree, path, false, false);
    }
    text_list_free(&paths);
    free(whole);
}

/* CMake's build folder names the working tree by its absolute path, so a copy would build that instead. */
static text_list find_cmake_outputs(const char *folder, const text_list *untracked) {
    text_list outputs = {0};
    for (size_t i = 0; i < untracked->count; i++) {
        const char *path = untracked->items[i];
        if (strcmp(path_name(path), "CMakeCache.txt") != 0) continue;
        char *parent = path_folder(path), *recipe = text_format("%s/%s/CMakeLists.txt", folder, parent);
        text_list_add(&outputs, path_exists(recipe) ? path : parent);
        free(recipe);
        free(parent);
    }
    return outputs;
}

static bool add_checkout(source_tree *tree, const char *checkout, const char *only, gb_error *error);

static bool add_untracked(source_tree *tree, const char *checkout, git_place place, const char *pattern,
                          gb_error *error) {
    text_list paths = {0};
    bool added =
        git_list(place, WORDS("ls-files", "-z", "--others", "--exclude-standard", pattern), &paths, error);
    text_list outputs = find_cmake_outputs(place.folder, &paths);
    for (size_t i = 0; added && i < paths.count; i++) {
        bool is_output =
            strstr(paths.items[i], "gridbench-failures/") || strstr(paths.items[i], "__pycache__/");
        for (size_t k = 0; k < outputs.count; k++)
            is_output |= !!path_within(outputs.items[k], paths.items[i]);
        if (is_output) continue;
        char *path = join_within(checkout, paths.items[i]);
        if (text_ends_with(path, "/")) /* another repository */
            added = add_checkout(tree, path, ".", error);
        else
            add_from_disk(tree, path, false, false);
        free(path);
    }
    text_list_free(&outputs);
    text_list_free(&paths);
    return added;
}

/* A submodule with no changes stays one entry, as in a commit. `recorded` has the index's commit. */
static bool add_submodule(source_tree *tree, const source_file *recorded, gb_error *error) {
    char *folder = path_join(tree->root, recorded->path), *marker = path_join(folder, ".git");
    git_place place = {.folder = folder};
    char *head = path_exists(marker) ? git_commit(folder, "HEAD", NULL) : NULL;
    char *changes = head ? git_ask(place, WORDS("status", "--porcelain", "-unormal"), error) : NULL;
    bool added = !head || changes;
    if (changes && *changes)
        added = add_checkout(tree, recorded->path, ".", error);
    else
        LIST_PUSH(&tree->files, (source_file){text_copy(recorded->path), SOURCE_SUBMODULE,
                                              text_copy(head ? head : recorded->id), .is_tracked = true});
    free(changes);
    free(head);
    free(marker);
    free(folder);
    return added;
}

/* `checkout` is "" or a submodule. Adds what is in its folder `only`. */
static bool add_checkout(source_tree *tree, const char *checkout, const char *only, gb_error *error) {
    char *folder = path_join(tree->root, checkout), *pattern = text_format(":(literal)%s", only);
    git_place place = {.folder = folder};
    text_list records = {0};
    bool added = git_list(place, WORDS("ls-files", "-z", "--stage", pattern), &records, error);
    for (size_t i = 0; added && i < records.count; i++) {
        source_file recorded = parse_record(records.items[i], 1);
        char *within_checkout = recorded.path;
        recorded.path = join_within(checkout, within_checkout);
        free(within_checkout);
        if (recorded.kind == SOURCE_SUBMODULE)
            added = add_submodule(tree, &recorded, error);
        else
            add_from_disk(tree, recorded.path, true, false);
        source_file_free(&recorded);
    }
    added = added && add_untracked(tree, checkout, place, pattern, error);
    text_list_free(&records);
    free(pattern);
    free(folder);
    return added;
}

/* ---- Hashing ------------------------------------------------------------------------------ */

static bool identify_link(const char *root, source_file *link, gb_error *error) {
    char *whole = path_join(root, link->path), *target = link_read(whole);
    link->id = git_ask((git_place){root, .input = target}, WORDS("hash-object", "--stdin"), error);
    free(target);
    free(whole);
    return link->id != NULL;
}

/* Every file is read, since the index may have been told to assume that one is unchanged. */
static bool identify_files(source_tree *tree, gb_error *error) {
    text_list paths = {0}, ids = {0};
    bool done = true;
    for (size_t i = 0; done && i < tree->files.count; i++) {
        source_file *file = &tree->files.items[i];
        if (file->id) continue;
        if (file->kind == SOURCE_LINK)
            done = identify_link(tree->root, file, error);
        else
            text_list_take(&paths, git_quote(file->path));
    }
    char *input = text_list_join(&paths, "\n");
    git_place place = {tree->root, .input = input};
    char *printed =
        done ? git_ask(place, WORDS("hash-object", "--no-filters", "--stdin-paths"), error) : NULL;
    if (printed) text_list_split(&ids, printed, '\n');
    for (size_t i = 0, next = 0; i < tree->files.count && next < ids.count; i++)
        if (!tree->files.items[i].id) tree->files.items[i].id = text_copy(ids.items[next++]);
    done = printed != NULL;
    free(printed);
    free(input);
    text_list_free(&ids);
    text_list_free(&paths);
    return done;
}

static int by_path_and_rank(const void *left, const void *right) {
    const source_file *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* Sorts the files, and keeps the last that was added under each path. */
static void settle(source_list *files) {
    for (size_t i = 0; i < files->count; i++) files->items[i].rank = i;
    if (files->count > 0) qsort(files->items, files->count, sizeof *files->items, by_path_and_rank);
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (i + 1 < files->count && strcmp(files->items[i].path, files->items[i + 1].path) == 0)
            source_file_free(&files->items[i]);
        else
            files->items[kept++] = files->items[i];
    }
    files->count = kept;
}

static uint64_t hash_files(const source_tree *tree, bool only_tracked) {
    uint64_t hash = 1; /* so that no tree has 0, even an empty one */
    for (size_t i = 0; i < tree->files.count; i++) {
        const source_file *file = &tree->files.items[i];
        if (is_left_out(tree, file->path) || (only_tracked && !file->is_tracked && !file->is_laid_over))
            continue;
        hash_add_text(&hash, file->path);
        hash_add(&hash, file->kind);
        hash_add_text(&hash, file->id);
    }
    return hash;
}

uint64_t source_tree_hash(const source_tree *tree) { return hash_files(tree, false); }

uint64_t source_tree_tracked_hash(const source_tree *tree) { return hash_files(tree, true); }

bool source_tree_list(source_tree *tree, gb_error *error) {
    bool listed = tree->commit ? source_list_add_commit(&tree->files, tree->root, NULL, tree->commit, error)
                               : add_checkout(tree, "", ".", error) && identify_files(tree, error);
    if (!listed) return false;
    settle(&tree->files);
    tree->revision_hash = source_tree_tracked_hash(tree);
    return true;
}

/* Within a folder, what git ignores is taken for a build's product. A folder that git ignores as a whole,
 * or that is a link, has no such line to draw. */
bool source_tree_lay_over(source_tree *tree, const char *path, gb_error *error) {
    char *whole = path_join(tree->root, path), *target = link_read(whole);
    size_t before = tree->files.count;
    bool added = true;
    if (!path_is_folder(whole))
        add_from_disk(tree, path, false, true);
    else if (!target)
        added = add_checkout(tree, "", *path ? path : ".", error);
    if (added && tree->files.count == before && path_is_folder(whole)) add_whole_folder(tree, path);
    free(target);
    free(whole);
    for (size_t i = before; i < tree->files.count; i++) tree->files.items[i].is_laid_over = true;
    if (!added || !identify_files(tree, error)) return false;
    settle(&tree->files);
    return true;
}
