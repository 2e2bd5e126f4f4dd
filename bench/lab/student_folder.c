#include "lab/student_folder.h"

#include <string.h>
#include <sys/stat.h>

#include "lab/build.h"
#include "lab/practice.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"
#include "support/table.h"

static bool copy_if_present(const char *from_folder, const char *to_folder, const char *name,
                            gb_error *error) {
    char *from = path_join(from_folder, name);
    bool is_present = path_exists(from);
    free(from);
    return !is_present || file_copy_between(from_folder, to_folder, name, error);
}

static bool copy_sources(const lab *assignment, const char *folder, gb_error *error) {
    return copy_if_present(assignment->folder, folder, "starter", error) &&
           copy_if_present(assignment->folder, folder, "given", error);
}

bool lab_copy_for_grader(const lab *assignment, const char *folder, gb_error *error) {
    char *description = path_join(folder, "lab.json");
    bool copied = folder_create(folder, error) && file_copy(assignment->path, description, error) &&
                  copy_sources(assignment, folder, error) &&
                  copy_if_present(assignment->folder, folder, "maps", error);
    free(description);
    return copied;
}

/* ---- The students' copy of the lab --------------------------------------------------------- */

static double public_points(const lab *assignment) {
    double points = 0;
    for (size_t i = 0; i < assignment->categories.count; i++)
        if (!assignment->categories.items[i].is_secret) points += assignment->categories.items[i].points;
    return points;
}

static bool save_public_description(const lab *assignment, const char *folder, gb_error *error) {
    json_t *document = json_deep_copy(assignment->document);
    json_t *categories = json_object_get(document, "categories");
    for (size_t i = assignment->categories.count; i-- > 0;)
        if (assignment->categories.items[i].is_secret) json_array_remove(categories, i);
    char *path = path_join(folder, "lab.json");
    bool saved = json_save(path, document, error);
    free(path);
    return saved;
}

static bool copy_public_maps(const lab *assignment, const char *folder, gb_error *error) {
    text_list paths = {0};
    lab_public_maps(assignment, &paths);
    bool copied = true;
    for (size_t i = 0; copied && i < paths.count; i++) {
        char *copy = path_join(folder, paths.items[i]), *parent = path_folder(copy);
        copied = folder_create(parent, error) &&
                 copy_if_present(assignment->folder, folder, paths.items[i], error);
        free(parent);
        free(copy);
    }
    text_list_free(&paths);
    return copied;
}

static bool copy_for_students(const lab *assignment, const char *folder, gb_error *error) {
    if (public_points(assignment) == 0)
        return fail(error,
                    "%s: every category with points is secret, so students would have nothing to practise on",
                    assignment->path);
    return folder_create(folder, error) && save_public_description(assignment, folder, error) &&
           copy_public_maps(assignment, folder, error) && copy_sources(assignment, folder, error);
}

/* ---- What they see ------------------------------------------------------------------------- */

static bool is_for_another_language(const lab *assignment, language written_in, const char *name) {
    bool takes_headers = written_in == LANGUAGE_C || written_in == LANGUAGE_CPP;
    if (!takes_headers && text_ends_with(name, ".h")) return true;
    for (language other = 0; other < LANGUAGE_COUNT; other++)
        if (other != written_in && assignment->files[other] && strcmp(assignment->files[other], name) == 0)
            return true;
    return false;
}

static bool copy_part(const lab *assignment, language written_in, const char *part, const char *draft,
                      gb_error *error) {
    char *from = path_join(assignment->folder, part);
    text_list names = {0};
    bool copied = !path_exists(from) || folder_list(from, &names, error);
    for (size_t i = 0; copied && i < names.count; i++)
        if (!is_for_another_language(assignment, written_in, names.items[i]))
            copied = copy_if_present(from, draft, names.items[i], error);
    text_list_free(&names);
    free(from);
    return copied;
}

static void write_testing(const lab *assignment, language written_in, FILE *out) {
    fprintf(out, "\n## Testing and points\n\nWrite your answer in `%s`. ", assignment->files[written_in]);
    if (practice_is_offered(assignment, written_in))
        fprintf(out,
                "To try it on practice cases, run this in the folder:\n\n"
                "```text\n%s\n```\n\n"
                "It needs nothing else installed, and it draws the smallest failed case of each "
                "category.\n%s\n\n",
                practice_command(written_in), practice_advice(written_in));
    fputs(
        "Where gridbench is installed, `./test.sh` runs the grader itself, on larger cases too, and gives a\n"
        "score. Your mark comes from the grader, with another seed. A category with any mistake earns only\n"
        "part of its points, by the share of its cases that passed.\n\n",
        out);
}

static void write_rubric(const lab *assignment, FILE *out) {
    table rows = table_create("lr", "Category", "Points");
    for (size_t i = 0; i < assignment->categories.count; i++) {
        if (assignment->categories.items[i].is_secret) continue;
        table_add(&rows, "%s", assignment->categories.items[i].name);
        table_add(&rows, "%g", assignment->categories.items[i].points);
    }
    if (public_points(assignment) < lab_points(assignment)) {
        table_add(&rows, "Cases that only your instructor has");
        table_add(&rows, "%g", lab_points(assignment) - public_points(assignment));
    }
    table_print_markdown(&rows, out);
    table_free(&rows);
    if (assignment->by_hand)
        fprintf(out, "\n**For a person to read, apart from these points.** %s\n", assignment->by_hand);
}

static bool write_readme(const lab *assignment, language written_in, const char *draft, gb_error *error) {
    char *from = path_join(assignment->folder, "handout.md"), *to = path_join(draft, "README.md"),
         *handout = NULL;
    output readme;
    bool written = file_read(from, &handout, NULL, error) && output_open(&readme, to, error);
    if (written) {
        fputs(handout, readme.stream);
        write_testing(assignment, written_in, readme.stream);
        write_rubric(assignment, readme.stream);
        written = output_commit(&readme, error);
    }
    free(handout);
    free(to);
    free(from);
    return written;
}

static bool write_test_script(const char *draft, gb_error *error) {
    char *program = program_path(), *quoted = shell_quote(program), *path = path_join(draft, "test.sh");
    char *script = text_format(
        "#!/bin/sh\n"
        "# Grades this folder on practice cases. Takes the options of: gridbench lab grade\n"
        "cd \"$(dirname \"$0\")\" || exit 2\n"
        "gridbench=%s\n"
        "[ -x \"$gridbench\" ] || gridbench=gridbench\n"
        "command -v \"$gridbench\" >/dev/null ||\n"
        "    { echo 'This needs gridbench. README.md says how to practise without it.' >&2; exit 2; }\n"
        "case \" $*\" in *' --program'*) ;; *) set -- . \"$@\" ;; esac\n"
        "exec \"$gridbench\" lab grade ./.lab \"$@\"\n",
        quoted);
    bool written = file_write(path, script, strlen(script), error);
    if (written && chmod(path, 0755) != 0) written = fail_errno(error, "cannot make %s executable", path);
    free(script);
    free(path);
    free(quoted);
    free(program);
    return written;
}

/* From the students' copy of the lab, so that nothing secret can reach the cases. */
static bool write_practice(const char *own_copy, language written_in, const char *draft, gb_error *error) {
    lab public_lab;
    if (!lab_open(own_copy, &public_lab, error)) return false;
    bool written = practice_write(&public_lab, written_in, draft, error);
    lab_close(&public_lab);
    return written;
}

static bool write_draft(const lab *assignment, language written_in, const char *draft, gb_error *error) {
    char *kit = resource_path("labs/kit"), *own_copy = path_join(draft, ".lab");
    const char *kit_name = kit_file(assignment->task, written_in);
    bool written =
        copy_part(assignment, written_in, "starter", draft, error) &&
        copy_part(assignment, written_in, "given", draft, error) &&
        (!kit_name || copy_if_present(kit, draft, kit_name, error)) &&
        write_readme(assignment, written_in, draft, error) && write_test_script(draft, error) &&
        copy_for_students(assignment, own_copy, error) &&
        (!practice_is_offered(assignment, written_in) || write_practice(own_copy, written_in, draft, error));
    free(own_copy);
    free(kit);
    return written;
}

static bool refuse_clashes(const char *folder, const text_list *names, gb_error *error) {
    if (path_exists(folder) && !path_is_folder(folder))
        return fail(error, "%s is a file, not a folder", folder);
    bool clear = true;
    for (size_t i = names->count; clear && i-- > 0;) {
        char *path = path_join(folder, names->items[i]);
        struct stat about;
        if (lstat(path, &about) == 0)
            clear = fail(error, "%s already exists, so nothing was written; choose another folder", path);
        free(path);
    }
    return clear;
}

bool student_folder_write(const lab *assignment, language written_in, const char *folder, text_list *written,
                          gb_error *error) {
    char *draft = process_scratch_folder(error);
    bool done = draft && write_draft(assignment, written_in, draft, error) &&
                folder_list(draft, written, error) && refuse_clashes(folder, written, error) &&
                folder_create(folder, error);
    for (size_t i = 0; done && i < written->count; i++)
        done = copy_if_present(draft, folder, written->items[i], error);
    if (draft) folder_remove(draft);
    free(draft);
    return done;
}
