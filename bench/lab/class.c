#include "lab/class.h"

#include <pthread.h>
#include <string.h>

#include "check/threads.h"
#include "lab/feedback.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/terminal.h"

bool class_list_submissions(const char *folder, text_list *paths, gb_error *error) {
    text_list names = {0};
    bool listed = folder_list(folder, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *path = path_join(folder, name);
        bool is_source =
            text_ends_with(name, ".c") || text_ends_with(name, ".py") || text_ends_with(name, ".cpp");
        if (name[0] != '.' && (is_source || path_is_folder(path))) text_list_add(paths, path);
        free(path);
    }
    text_list_free(&names);
    return listed;
}

typedef struct {
    const case_set *set;
    const text_list *paths;
    const class_options *options;
    student_list *students;
    pthread_mutex_t lock;
    size_t taken, finished;
    progress bar;
} class_job;

static bool write_feedback(grade *graded, const char *folder, gb_error *error) {
    char *results = path_join(folder, "results.json"), *text = path_join(folder, "feedback.txt");
    output file;
    bool written = folder_create(folder, error) && save_cases(graded, folder, error) &&
                   json_save(results, grade_to_json(graded), error) && output_open(&file, text, error);
    if (written) grade_print(graded, file.stream);
    free(text);
    free(results);
    return written && output_commit(&file, error);
}

static bool shares_folder(const text_list *paths, size_t place) {
    if (path_is_folder(paths->items[place])) return false;
    char *folder = path_folder(paths->items[place]);
    size_t sharing = 0;
    for (size_t i = 0; i < paths->count; i++) {
        char *other = path_folder(paths->items[i]);
        sharing += strcmp(other, folder) == 0;
        free(other);
    }
    free(folder);
    return sharing > 1;
}

static void grade_student(const class_job *job, size_t place) {
    student *one = &job->students->items[place];
    submission_source source = job->options->common;
    source.path = job->paths->items[place];
    source.shares_folder = shares_folder(job->paths, place);
    if (!grade_submission(job->set, &source, job->options->limits, &one->graded, &one->error)) return;
    char *folder = path_join(job->options->feedback_folder, one->name);
    write_feedback(&one->graded, folder, &one->error);
    free(folder);
}

static void grade_students(void *shared) {
    class_job *job = shared;
    pthread_mutex_lock(&job->lock);
    while (job->taken < job->paths->count) {
        size_t place = job->taken++;
        pthread_mutex_unlock(&job->lock);
        grade_student(job, place);
        pthread_mutex_lock(&job->lock);
        job->finished++;
        progress_update(&job->bar, (double)job->finished / (double)job->paths->count, "graded %zu of %zu",
                        job->finished, job->paths->count);
    }
    pthread_mutex_unlock(&job->lock);
}

/* The last part of the path, with a number if an earlier student has it too. */
static char *name_student(const student_list *earlier, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') length--;
    char *trimmed = text_format("%.*s", (int)length, path);
    const char *last = path_name(trimmed);
    char *real = strcmp(last, ".") == 0 || strcmp(last, "..") == 0 ? realpath(path, NULL) : NULL;
    if (real) last = path_name(real);
    char *name = text_copy(last);
    for (size_t i = 0, copies = 1; i < earlier->count; i++) {
        if (strcmp(earlier->items[i].name, name) != 0) continue;
        free(name);
        name = text_format("%s (%zu)", last, ++copies);
    }
    free(real);
    free(trimmed);
    return name;
}

void class_grade(const case_set *set, const text_list *paths, const class_options *options,
                 student_list *students) {
    for (size_t i = 0; i < paths->count; i++) {
        student named = {.name = name_student(students, paths->items[i])};
        LIST_PUSH(students, named);
    }
    class_job job = {set, paths, options, students, PTHREAD_MUTEX_INITIALIZER, .bar = progress_start()};
    run_on_threads(thread_count(options->jobs), grade_students, &job);
    progress_clear(&job.bar);
}

void class_free(student_list *students) {
    for (size_t i = 0; i < students->count; i++) {
        free(students->items[i].name);
        grade_free(&students->items[i].graded);
    }
    LIST_FREE(students);
}

static void write_text_field(FILE *out, const char *text, size_t size) {
    char *shown = text_printable(text, size);
    write_csv_field(out, shown);
    free(shown);
}

static const char *note_for(const student *one) {
    if (one->graded.build_error) return one->graded.build_error;
    for (size_t place = 0; !one->error.message[0] && place < one->graded.categories.count; place++)
        if (one->graded.categories.items[place].cases_run < one->graded.categories.items[place].cases)
            return "Some cases were not run, for lack of time.";
    return one->error.message;
}

/* A student who could not be graded gets no score, rather than 0. */
static void write_row(const lab *assignment, const student *one, FILE *out) {
    const grade *graded = &one->graded;
    bool has_score = graded->categories.count > 0;
    write_text_field(out, one->name, strlen(one->name));
    fprintf(out, ",%s,%g", has_score ? label_exact(graded->score).text : "", lab_points(assignment));
    for (size_t place = 0; place < assignment->categories.count; place++)
        fprintf(out, ",%s", has_score ? label_exact(graded->categories.items[place].score).text : "");
    const char *note = note_for(one);
    fputc(',', out);
    write_text_field(out, note, strcspn(note, "\n"));
    fputc('\n', out);
}

void class_write_csv(const lab *assignment, const student_list *students, FILE *out) {
    fputs("student,score,max_score", out);
    for (size_t place = 0; place < assignment->categories.count; place++) {
        fputc(',', out);
        write_csv_field(out, assignment->categories.items[place].name);
    }
    fputs(",note\n", out);
    for (size_t i = 0; i < students->count; i++) write_row(assignment, &students->items[i], out);
}

json_t *class_to_json(const student_list *students) {
    json_t *list = json_array();
    for (size_t i = 0; i < students->count; i++) {
        const student *one = &students->items[i];
        json_t *results = one->graded.categories.count ? grade_to_json(&one->graded) : json_null();
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "student", json_text(one->name), "results",
                                              results, "error",
                                              json_text(one->error.message[0] ? one->error.message : NULL)));
    }
    return list;
}
