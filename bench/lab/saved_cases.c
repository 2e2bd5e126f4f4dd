#include "lab/saved_cases.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/escape.h"
#include "support/files.h"
#include "workload/write.h"

static bool save_case(category_grade *result, const char *map, const char *page, gb_error *error) {
    if (!problem_save(&result->example.posed, FORMAT_NATIVE, map, error)) return false;
    char *quoted_map = shell_quote(map), *quoted_page = shell_quote(page);
    if (result->example.posed.steps.count == 0)
        result->follow_up = text_format("See it as a graph: gridbench info %s\n", quoted_map);
    else
        result->follow_up =
            text_format("Watch a right search on it: gridbench trace %s -o %s\n", quoted_map, quoted_page);
    free(quoted_page);
    free(quoted_map);
    return true;
}

bool save_cases(grade *given, const char *folder, gb_error *error) {
    /* The folder may be one that a student handed in. */
    struct stat about;
    if (lstat(folder, &about) == 0 && S_ISLNK(about.st_mode)) return fail(error, "%s is a link", folder);

    bool saved = true;
    for (size_t place = 0; saved && place < given->categories.count; place++) {
        category_grade *result = &given->categories.items[place];
        char *map = text_format("%s/%s-%zu.grid", folder, given->assigned->name, place + 1);
        char *page = text_format("%s/%s-%zu.html", folder, given->assigned->name, place + 1);
        unlink(map);
        unlink(page);
        if (result->example.posed.world && strcmp(result->tested->visibility, "visible") == 0)
            saved = folder_create(folder, error) && save_case(result, map, page, error);
        free(page);
        free(map);
    }
    return saved;
}
