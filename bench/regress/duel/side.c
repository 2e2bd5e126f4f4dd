#include "regress/duel/side.h"

#include <string.h>

#include "isolate/built_in.h"
#include "project/code_hash.h"
#include "project/git.h"
#include "project/redirect.h"
#include "project/source_tree.h"
#include "support/files.h"
#include "support/process.h"

const char *side_built_in_name(const char *text) {
    const char *colon = strrchr(text, ':'), *name = colon ? colon + 1 : text;
    return find_built_in(name) ? name : NULL;
}

static bool add_solver(duel_side *opened, candidate *solver) {
    if (solver) LIST_PUSH(&opened->solvers, solver);
    return solver != NULL;
}

void side_from_solver(candidate *solver, duel_side *opened) {
    *opened = (duel_side){.label = text_copy(solver->name)};
    add_solver(opened, solver);
}

void side_close(duel_side *opened) {
    candidate_list_close(&opened->solvers);
    revision_free(&opened->copy);
    free(opened->label);
    *opened = (duel_side){0};
}

static bool has_file(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool exists = path_exists(path);
    free(path);
    return exists;
}

/* Any other word may be a git branch, even if a folder has that name too. */
static bool is_solver_here(const char *text) {
    if (find_built_in(text) || candidate_is_peer(text) || has_file(text, "Entry.h")) return true;
    return candidate_is_plugin_file(text) && (path_exists(text) || !strchr(text, ':'));
}

/* A bare word is looked up on PATH only if it could be a gridbench: `test` is more likely a branch. */
static char *find_program(const char *text) {
    char *local = strchr(text, '/') ? text_copy(text) : path_join(".", text);
    char *found = process_find(local);
    free(local);
    return found || !text_starts_with(text, "gridbench") ? found : process_find(text);
}

static bool open_program(const char *program, const text_list *names, const candidate_options *options,
                         duel_side *opened, gb_error *error) {
    for (size_t i = 0; i < names->count; i++)
        if (!add_solver(opened, candidate_open_release(program, names->items[i], options, error)))
            return false;
    return true;
}

static candidate *open_file_in_copy(const char *file, const candidate_options *options,
                                    const duel_side *opened, gb_error *error) {
    const revision *copy = &opened->copy;
    char *flags = redirect_flags(&(redirection){copy->root, copy->tree, opened->label}, options->flags);
    candidate_options aside = *options;
    aside.compile_folder = copy->here;
    aside.flags = flags;
    candidate *solver = candidate_open(file, &aside, error);
    if (solver)
        solver->tree = text_copy(copy->tree);
    else
        error_drop_context(error, file);
    free(flags);
    return solver;
}

static bool open_in_revision(const char *name, char **program, const candidate_options *options,
                             duel_side *opened, gb_error *error) {
    char *file = revision_find(&opened->copy, name);
    if (file && (candidate_is_plugin_file(file) || has_file(file, "Entry.h"))) {
        bool added = add_solver(opened, open_file_in_copy(file, options, opened, error));
        free(file);
        return added;
    }
    free(file);
    if (candidate_is_plugin_file(name)) return fail(error, "that revision has no file %s", name);
    /* Every release has this file. */
    if (!has_file(opened->copy.tree, "bench/isolate/worker.c"))
        return fail(
            error,
            "this repository is not gridbench's own, so name the plug-in in it, as in HEAD~1:solver.c");

    if (!*program) {
        fprintf(stderr, "Building %s aside...\n", opened->label);
        *program = revision_build_program(&opened->copy, error);
    }
    if (*program && add_solver(opened, candidate_open_release(*program, name, options, error))) return true;
    if (*program) error_drop_context(error, *program);
    return false;
}

static bool open_revision(const char *commit, const text_list *names, const candidate_options *options,
                          duel_side *opened, gb_error *error) {
    char *program = NULL;
    bool done = revision_export(commit, &opened->copy, error);
    opened->revision_hash = opened->copy.hash;
    for (size_t i = 0; done && i < names->count; i++)
        done = open_in_revision(names->items[i], &program, options, opened, error);
    free(program);
    return done || fail_within(error, "%s", opened->label);
}

/* `*recognised` is false if the text is neither a program nor a revision. */
static bool open_program_or_revision(const char *text, const text_list *names,
                                     const candidate_options *options, duel_side *opened, bool *recognised,
                                     gb_error *error) {
    char *program = find_program(text), *commit = program ? NULL : git_commit(".", text, NULL);
    *recognised = program || commit;
    bool done = program ? open_program(program, names, options, opened, error)
                        : commit && open_revision(commit, names, options, opened, error);
    free(program);
    free(commit);
    return done;
}

bool side_open(const char *text, const text_list *names, const candidate_options *options, duel_side *opened,
               gb_error *error) {
    *opened = (duel_side){.label = text_printable(text, strlen(text))};
    if (is_solver_here(text)) return add_solver(opened, candidate_open(text, options, error));

    bool done = open_program_or_revision(text, names, options, opened, &opened->has_many_solvers, error);
    if (opened->has_many_solvers) return done;

    bool recognised = false;
    char *source = text_copy(text), *colon = strrchr(source, ':');
    if (colon && colon > source) {
        *colon = '\0';
        char *name = colon + 1;
        done = open_program_or_revision(source, &(text_list){.items = &name, .count = 1}, options, opened,
                                        &recognised, error);
    }
    if (!recognised)
        gb_fail(error, GB_INVALID,
                colon ? "'%s' is neither a gridbench program nor a git revision here"
                      : "'%s' is not a solver from `gridbench list`, a .c or .so file, a gridbench program "
                        "or a git revision here",
                source);
    free(source);
    return done;
}

/* ---- The same code on both sides ---------------------------------------------------------- */

/* A side that is no revision stands for the working tree. */
static bool revisions_differ(const duel_side *one, const duel_side *other) {
    if (one->revision_hash && other->revision_hash) return one->revision_hash != other->revision_hash;
    const duel_side *past = one->revision_hash ? one : other;
    source_tree today = {.root = past->copy.root};
    bool differ = source_tree_list(&today, NULL) && today.revision_hash != past->revision_hash;
    source_tree_free(&today);
    return differ;
}

void sides_find_same_code(const duel_side *old, const duel_side *new, text_list *warnings) {
    if (!old->revision_hash && !new->revision_hash) return;
    for (size_t i = 0; i < new->solvers.count; i++) {
        const candidate *before = side_solver(old, i), *after = side_solver(new, i);
        uint64_t old_hash, new_hash;
        bool is_same =
            solver_code_hash(before, &old_hash) && solver_code_hash(after, &new_hash) && old_hash == new_hash;
        if (!is_same || !revisions_differ(old, new)) continue;
        text_list_take(
            warnings,
            text_format("%s and %s differ, but the code that %s runs is identical in both. If the change "
                        "should reach it, look for a path that leads out of the revision's copy, an "
                        "installed library, or an adapter that covers the change",
                        old->label, new->label, after->name));
    }
}
