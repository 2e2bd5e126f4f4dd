#include "project/submodules.h"

#include <string.h>

#include "project/git.h"
#include "support/files.h"
#include "support/process.h"

/* Below a git folder, submodules are in modules/NAME, where a name may have slashes, and so on down. */
static void add_git_folders(const char *folder, text_list *found) {
    char *objects = path_join(folder, "objects"), *head = path_join(folder, "HEAD");
    text_list names = {0};
    if (path_is_file(head)) {
        if (path_is_folder(objects)) text_list_take(found, git_quote(objects));
        process_add_words(&names, "modules worktrees");
    } else {
        folder_list(folder, &names, NULL);
    }
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(folder, names.items[i]);
        if (path_is_folder(inner)) add_git_folders(inner, found);
        free(inner);
    }
    text_list_free(&names);
    free(head);
    free(objects);
}

/* A submodule that was cloned in place keeps its git folder within itself. */
static void add_embedded(const char *checkout, text_list *found) {
    text_list records = {0};
    git_list((git_place){.folder = checkout}, WORDS("ls-files", "-z", "--stage"), &records, NULL);
    for (size_t i = 0; i < records.count; i++) {
        if (!text_starts_with(records.items[i], "160000")) continue;
        char *folder = path_join(checkout, strchr(records.items[i], '\t') + 1);
        char *git_folder = path_join(folder, ".git");
        if (path_is_folder(git_folder)) add_git_folders(git_folder, found);
        if (path_exists(git_folder)) add_embedded(folder, found);
        free(git_folder);
        free(folder);
    }
    text_list_free(&records);
}

char *submodules_objects(const char *root) {
    text_list found = {0};
    char *common = git_ask((git_place){.folder = root}, WORDS("rev-parse", "--git-common-dir"), NULL);
    char *whole = common ? path_from(root, common) : NULL;
    if (whole) add_git_folders(whole, &found);
    add_embedded(root, &found);
    char *objects = text_list_join(&found, ":");
    text_list_free(&found);
    free(whole);
    free(common);
    return objects;
}

/* What the settings of the submodule at that path begin with, such as "submodule.heap."; or NULL. */
static char *section_of(const char *root, const char *file, const char *path) {
    text_list records = {0};
    git_list((git_place){.folder = root},
             WORDS("config", "-z", "--file", file, "--get-regexp", "^submodule\\..*\\.path$"), &records,
             NULL);
    char *key = NULL;
    for (size_t i = 0; !key && i < records.count; i++) {
        const char *record = records.items[i], *newline = strchr(record, '\n');
        if (newline && strcmp(newline + 1, path) == 0)
            key = text_format("%.*s", (int)(newline - record - strlen("path")), record);
    }
    text_list_free(&records);
    return key;
}

static char *resolve_url(const char *root, const char *url, const char *parent_url) {
    if (!text_starts_with(url, "./") && !text_starts_with(url, "../")) return text_copy(url);
    char *base = parent_url
                     ? text_copy(parent_url)
                     : git_ask((git_place){.folder = root}, WORDS("config", "remote.origin.url"), NULL);
    if (!base) base = text_copy(root);
    size_t length = strlen(base) - text_ends_with(base, "/");
    char separator = '/';
    for (url += text_starts_with(url, "./") ? 2 : 0; text_starts_with(url, "../"); url += 3) {
        while (length > 0 && !strchr("/:", base[--length])) continue;
        separator = base[length];
    }
    char *whole = text_format("%.*s%c%s", (int)length, base, separator, url);
    free(base);
    return whole;
}

/* The clone's own setting comes first, as it does for git, unless the submodule is within another. */
static char *read_setting(const char *root, const char *file, const char *section, const char *name,
                          bool is_nested) {
    git_place place = {.folder = root};
    char *key = text_format("%s%s", section, name);
    char *value = is_nested ? NULL : git_ask(place, WORDS("config", key), NULL);
    if (!value) value = git_ask(place, WORDS("config", "--file", file, key), NULL);
    free(key);
    return value;
}

static char *url_listed_in(const char *root, const char *parent, const char *folder, const char *parent_url) {
    char *file = path_join(parent, ".gitmodules");
    char *section = path_exists(file) ? section_of(root, file, path_within(parent, folder)) : NULL;
    char *url = section ? read_setting(root, file, section, "url", parent_url) : NULL;
    char *update = url ? read_setting(root, file, section, "update", parent_url) : NULL;
    bool is_wanted = url && !(update && strcmp(update, "none") == 0);
    char *whole = is_wanted ? resolve_url(root, url, parent_url) : NULL;
    free(update);
    free(url);
    free(section);
    free(file);
    return whole;
}

char *submodule_url(const char *root, const char *top, const char *folder, const char *parent_url) {
    char *parent = text_copy(folder), *url = NULL;
    while (!url && strlen(parent) > strlen(top)) {
        *strrchr(parent, '/') = '\0';
        url = url_listed_in(root, parent, folder, parent_url);
    }
    free(parent);
    return url;
}

/* Not every server gives out a commit by its id. */
bool submodule_fetch(const char *url, const char *commit, char **objects, gb_error *error) {
    char *scratch = process_scratch_folder(error);
    if (!scratch) return false;
    git_place place = {.folder = scratch};
    bool fetched = git_do(place, WORDS("init", "--quiet"), error);
    if (fetched && !git_do(place, WORDS("fetch", "--depth=1", "--", url, commit), NULL))
        fetched = git_do(place, WORDS("fetch", "--", url, "+refs/*:refs/fetched/*"), error);
    char *folder = path_join(scratch, ".git/objects"), *quoted = git_quote(folder);
    char *more = text_format("%s:%s", *objects, quoted);
    free(*objects);
    *objects = more;
    free(quoted);
    free(folder);
    free(scratch);
    return fetched;
}
