#include "command.h"
#include "lab/class.h"
#include "lab/feedback.h"
#include "seed_options.h"
#include "support/files.h"
#include "support/parse.h"
#include "support/terminal.h"

enum { PRACTICE_SEED = 1 };

typedef struct {
    class_options grading;
    lab_seed seed;
    const char *class_folder, *output;
    bool json;
} lab_grade_settings;

static bool read_method(const char *text, void *field, gb_error *error) {
    int choice = 0;
    if (!parse_choice(text, sandbox_names, &choice, error)) return false;
    *(sandbox_method *)field = (sandbox_method)choice;
    return true;
}

#define AT(field) offsetof(lab_grade_settings, field)

static const option what_options[] = {
    {"program", "CMD", "grade a command in place of a folder (for labyrinth)", read_text,
     AT(grading.common.program)},
    {"with", "PATH", "a file or folder that the command needs but does not name; repeatable", read_each_text,
     AT(grading.common.extras)},
    {"class", "DIR", "grade every folder in DIR, into one CSV", read_text, AT(class_folder)},
    {0},
};

static const option how_options[] = {
    {"sandbox", "MEANS", "auto (default), bubblewrap, user or none", read_method, AT(grading.common.method)},
    {"sanitize", NULL, "compile with sanitizers, which name the line of a crash", read_switch,
     AT(grading.common.sanitize)},
    {"jobs,j", "N", "students to grade at once (default: one for each core)", read_positive,
     AT(grading.jobs)},
    {"time-limit", "TIME", "for one submission in all (default 55s)", read_seconds,
     AT(grading.limits.seconds)},
    {"shrink-time", "TIME", "the part of that for making failed cases small (default 8s)", read_seconds,
     AT(grading.limits.shrink_seconds)},
    {0},
};

static const option result_options[] = {
    {"json", NULL, "print Gradescope's results.json; for a class, a list of them", read_switch, AT(json)},
    {"output,o", "FILE", "write the result there; a .csv name makes a class of even one", read_text,
     AT(output)},
    {"feedback", "DIR", "where failed cases and their pages go (default lab-feedback)", read_text,
     AT(grading.feedback_folder)},
    {0},
};

static int grade_one(const case_set *set, const lab_grade_settings *settings, const char *path, FILE *out,
                     gb_error *error) {
    submission_source source = settings->grading.common;
    source.path = path;
    grade graded;
    if (!grade_submission(set, &source, settings->grading.limits, &graded, error)) return EXIT_BAD_INPUT;
    if (graded.sandbox_warning) print_warning("%s", graded.sandbox_warning);
    gb_error unsaved;
    if (!save_cases(&graded, settings->grading.feedback_folder, &unsaved))
        print_warning("the failed cases were not saved: %s", unsaved.message);
    if (settings->json)
        json_print(out, grade_to_json(&graded));
    else
        grade_print(&graded, out);
    int status = grade_is_perfect(&graded) ? EXIT_DONE : EXIT_FINDING;
    grade_free(&graded);
    return status;
}

static int grade_many(const case_set *set, const lab_grade_settings *settings, const text_list *paths,
                      FILE *out) {
    if (!settings->seed.given)
        print_warning("without --seed, these are the practice cases that students have");
    student_list students = {0};
    class_grade(set, paths, &settings->grading, &students);
    if (settings->json)
        json_print(out, class_to_json(&students));
    else
        class_write_csv(set->assignment, &students, out);

    int status = EXIT_DONE;
    const char *sandbox_warning = NULL;
    for (size_t i = 0; i < students.count; i++) {
        if (students.items[i].graded.sandbox_warning)
            sandbox_warning = students.items[i].graded.sandbox_warning;
        if (!students.items[i].error.message[0]) continue;
        print_warning("%s: %s", students.items[i].name, students.items[i].error.message);
        status = EXIT_BAD_INPUT;
    }
    if (sandbox_warning) print_warning("%s", sandbox_warning);
    fprintf(stderr, "Each student's feedback is in %s.\n", settings->grading.feedback_folder);
    class_free(&students);
    return status;
}

static bool gather_paths(const lab_grade_settings *settings, const text_list *arguments, text_list *paths,
                         gb_error *error) {
    for (size_t i = 1; i < arguments->count; i++) {
        if (!path_exists(arguments->items[i])) return fail(error, "there is no %s", arguments->items[i]);
        text_list_add(paths, arguments->items[i]);
    }
    if (settings->class_folder && !class_list_submissions(settings->class_folder, paths, error)) return false;
    if (settings->class_folder && paths->count == 0)
        return fail(error, "%s holds no submissions", settings->class_folder);
    if (settings->grading.common.program)
        return paths->count == 0 || fail(error, "give a folder or --program, not both");
    if (settings->grading.common.extras.count > 0) return fail(error, "--with goes with --program");
    return paths->count > 0 || fail(error, "nothing to grade: give a folder, --program or --class");
}

static int grade_all(const case_set *set, lab_grade_settings *settings, const text_list *paths,
                     gb_error *error) {
    output file;
    if (!output_open(&file, settings->output, error)) return EXIT_BAD_INPUT;
    text_list *secrets = &settings->grading.common.secrets;
    text_list_add(secrets, settings->grading.feedback_folder);
    if (settings->class_folder) text_list_add(secrets, settings->class_folder);

    if (settings->output && text_ends_with(settings->output, ".json")) settings->json = true;
    bool wants_csv = settings->output && text_ends_with(settings->output, ".csv");
    bool is_class = settings->class_folder || paths->count > 1 || (wants_csv && paths->count > 0);
    int status = is_class
                     ? grade_many(set, settings, paths, file.stream)
                     : grade_one(set, settings, paths->count ? paths->items[0] : NULL, file.stream, error);
    text_list_free(secrets);
    if (status != EXIT_BAD_INPUT || is_class) return output_commit(&file, error) ? status : EXIT_BAD_INPUT;
    output_discard(&file);
    return status;
}

static int run(void *untyped, const text_list *arguments, gb_error *error) {
    lab_grade_settings *settings = untyped;
    lab assignment = {0};
    case_set set = {0};
    text_list paths = {0};
    bool ready = lab_open(arguments->items[0], &assignment, error) &&
                 gather_paths(settings, arguments, &paths, error) &&
                 case_set_create(&assignment, settings->seed.value, &set, error);
    int status = ready ? grade_all(&set, settings, &paths, error) : EXIT_BAD_INPUT;
    text_list_free(&paths);
    case_set_free(&set);
    lab_close(&assignment);
    return status;
}

const command lab_grade_command = {
    .name = "lab grade",
    .arguments = "LAB DIR...|--program CMD|--class DIR [OPTIONS]",
    .summary = "Grade a student's work, or a whole class's",
    .description =
        "Compiles and runs the work in a sandbox, gives points by category, and explains each loss on "
        "a small grid. Without a seed, the cases are the practice ones. Grading one submission exits "
        "with 1 if points were lost. Several give one CSV, with a row for each.",
    .examples = "gridbench lab grade bfs my-bfs\n"
                "gridbench lab grade labyrinth --program 'python3 solution.py' --json\n"
                "gridbench lab grade bfs --class submissions --seed 48151623 -o grades.csv",
    .groups = {{"What to grade", what_options, 0},
               {"Hidden cases", lab_seed_options, AT(seed)},
               {"Running", how_options, 0},
               {"Results", result_options, 0}},
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .defaults = &(const lab_grade_settings){.grading = {.limits = DEFAULT_GRADE_LIMITS,
                                                        .feedback_folder = "lab-feedback"},
                                            .seed = {.value = PRACTICE_SEED}},
    .settings_size = sizeof(lab_grade_settings),
    .run = run,
};
