/* Grades a whole class, several students at a time. */
#pragma once

#include "lab/grade.h"

typedef struct {
    submission_source common; /* all but the path */
    grade_limits limits;
    const char *feedback_folder; /* gets a folder for each student */
    int jobs;                    /* 0 for every core */
} class_options;

typedef struct {
    char *name;
    grade graded; /* without categories if it could not be graded */
    gb_error error;
} student;
typedef LIST(student) student_list;

/* Adds the folders and source files in a class's folder. */
bool class_list_submissions(const char *folder, text_list *paths, gb_error *error);

void class_grade(const case_set *set, const text_list *paths, const class_options *options,
                 student_list *students);
void class_free(student_list *students);

void class_write_csv(const lab *assignment, const student_list *students, FILE *out);
json_t *class_to_json(const student_list *students);
