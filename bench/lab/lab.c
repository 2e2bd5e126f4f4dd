#include "lab/lab.h"

#include <string.h>

#include "lab/lab_file.h"
#include "support/files.h"
#include "support/resources.h"

const char *const lab_task_names[] = {"neighbors", "adjacency", "path", "distances", "program", NULL};
const char *const language_names[] = {"c", "python", "c++", NULL};

static char *shipped_file(const char *name) {
    char *labs = resource_path("labs");
    char *path = text_format("%s/%s/lab.json", labs, name);
    free(labs);
    return path;
}

static json_int_t place_in_course(const char *name) {
    char *path = shipped_file(name);
    json_t *document = json_read(path, NULL);
    json_int_t place = json_integer_value(json_object_get(document, "number"));
    json_decref(document);
    free(path);
    return place > 0 ? place : INT32_MAX;
}

static int compare_places(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    json_int_t gap = place_in_course(first) - place_in_course(second);
    return gap ? (gap > 0) - (gap < 0) : strcmp(first, second);
}

bool lab_list_names(text_list *names, gb_error *error) {
    char *labs = resource_path("labs");
    text_list entries = {0};
    bool listed = folder_list(labs, &entries, error);
    for (size_t i = 0; i < entries.count; i++) {
        char *path = shipped_file(entries.items[i]);
        if (path_exists(path)) text_list_add(names, entries.items[i]);
        free(path);
    }
    if (names->count > 0) qsort(names->items, names->count, sizeof *names->items, compare_places);
    text_list_free(&entries);
    free(labs);
    return listed;
}

/* A bare name means the lab that ships, even beside a student's folder of that name. */
static char *locate(const char *name) {
    char *path = shipped_file(name);
    if (!strchr(name, '/') && path_exists(path)) return path;
    free(path);
    return path_is_folder(name) ? path_join(name, "lab.json") : text_copy(name);
}

static bool refuse_unknown(const char *name, gb_error *error) {
    text_list names = {0};
    lab_list_names(&names, NULL);
    text_list_add(&names, "or give a folder that holds a lab.json");
    char *choices = text_list_join(&names, ", ");
    gb_fail(error, GB_INVALID, "there is no lab \"%s\"; choose from %s", name, choices);
    free(choices);
    text_list_free(&names);
    return false;
}

bool lab_open(const char *name, lab *opened, gb_error *error) {
    *opened = (lab){.path = locate(name)};
    opened->folder = path_folder(opened->path);
    bool read = path_exists(opened->path) ? lab_file_read(opened, error) : refuse_unknown(name, error);
    if (!read) lab_close(opened);
    return read;
}

void lab_close(lab *opened) {
    for (size_t i = 0; i < opened->categories.count; i++) {
        category *each = &opened->categories.items[i];
        for (size_t k = 0; k < each->recipes.count; k++) {
            problem_free(&each->recipes.items[k].drawn);
            rule_choices_free(&each->recipes.items[k].rules);
        }
        LIST_FREE(&each->recipes);
    }
    LIST_FREE(&opened->categories);
    json_decref(opened->document);
    free(opened->path);
    free(opened->folder);
    *opened = (lab){0};
}

double lab_points(const lab *assigned) {
    double points = 0;
    for (size_t i = 0; i < assigned->categories.count; i++) points += assigned->categories.items[i].points;
    return points;
}

static char *join_by_language(const lab *assigned, const char *const *words, const char *separator) {
    text_list taken = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (assigned->files[i]) text_list_add(&taken, words[i]);
    char *joined = text_list_join(&taken, separator);
    text_list_free(&taken);
    return joined;
}

char *lab_languages(const lab *assigned) { return join_by_language(assigned, language_names, ", "); }
char *lab_file_names(const lab *assigned) { return join_by_language(assigned, assigned->files, " or "); }
