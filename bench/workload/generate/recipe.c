/* A recipe's parameters by name, for the command line and for experiment files alike. */
#include "workload/generate/recipe.h"

#include <string.h>

#include "support/parse.h"
#include "support/text.h"

typedef struct {
    const char *name;
    size_t offset;
    bool is_share;       /* a double from 0 to 1; otherwise an int32_t */
    int32_t least, most; /* of an int32_t */
} parameter;

static const parameter parameters[] = {
    {"density", offsetof(map_recipe, density), true, 0, 0},
    {"corridor", offsetof(map_recipe, corridor), false, 1, GB_MAX_SIDE},
    {"loops", offsetof(map_recipe, loops), true, 0, 0},
    {"room", offsetof(map_recipe, room), false, 1, GB_MAX_SIDE},
    {"keys", offsetof(map_recipe, keys), false, 1, GB_KEY_KINDS},
    {"tank", offsetof(map_recipe, energy), false, 1, GB_MAX_SIDE},
    {"teleporters", offsetof(map_recipe, teleporters), false, 0, GB_MAX_SIDE},
};

static const char *const cost_style_names[] = {"family", "digits", "fractions", "zeros",
                                               "equal",  "wide",   NULL};

static const parameter *parameter_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        if (strcmp(name, parameters[i].name) == 0) return &parameters[i];
    return NULL;
}

static double value_of(const map_recipe *recipe, const parameter *which) {
    const void *field = (const char *)recipe + which->offset;
    return which->is_share ? *(const double *)field : *(const int32_t *)field;
}

static void store(map_recipe *recipe, const parameter *which, double value) {
    void *field = (char *)recipe + which->offset;
    if (which->is_share)
        *(double *)field = value;
    else
        *(int32_t *)field = (int32_t)value;
}

static bool set_parameter(map_recipe *recipe, const parameter *which, const char *text, gb_error *error) {
    double share = 0;
    int64_t whole = 0;
    bool parsed = which->is_share ? parse_number(text, 0, 1, &share, error)
                                  : parse_integer(text, which->least, which->most, &whole, error);
    if (parsed) store(recipe, which, which->is_share ? share : (double)whole);
    return parsed;
}

bool recipe_set(map_recipe *recipe, const char *name, const char *text, gb_error *error) {
    if (strcmp(name, "size") == 0) return parse_size(text, &recipe->rows, &recipe->cols, error);
    if (strcmp(name, "seed") == 0) return parse_seed(text, &recipe->seed, error);
    if (strcmp(name, "family") == 0) {
        const map_family *family = family_find(text, error);
        if (family) recipe->family = family->name;
        return family != NULL;
    }
    if (strcmp(name, "costs") == 0) {
        int style;
        if (!parse_choice(text, cost_style_names, &style, error)) return false;
        recipe->costs = (cost_style)style;
        return true;
    }
    const parameter *which = parameter_named(name);
    if (!which) return fail(error, "generated maps have no parameter \"%s\"", name);
    return set_parameter(recipe, which, text, error);
}

bool family_reads(const map_family *family, const char *name) {
    const parameter *which = parameter_named(name);
    return which ? value_of(&family->defaults, which) >= 0 : strcmp(name, "costs") == 0;
}

const char *recipe_unread_parameter(const map_recipe *recipe) {
    const map_family *family = family_find(recipe->family, NULL);
    for (size_t i = 0; family && i < COUNT_OF(parameters); i++)
        if (value_of(recipe, &parameters[i]) >= 0 && !family_reads(family, parameters[i].name))
            return parameters[i].name;
    return NULL;
}

map_recipe recipe_completed(const map_recipe *recipe) {
    map_recipe completed = *recipe;
    const map_family *family = family_find(recipe->family, NULL);
    if (!family) return completed;
    completed.family = family->name;
    if (recipe->costs == COSTS_OF_FAMILY) completed.costs = family->defaults.costs;
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        double own = value_of(&family->defaults, &parameters[i]);
        if (own < 0 || value_of(recipe, &parameters[i]) < parameters[i].least)
            store(&completed, &parameters[i], own);
    }
    return completed;
}

char *recipe_describe(const map_recipe *recipe) {
    map_recipe completed = recipe_completed(recipe);
    text_list parts = {0};
    text_list_take(&parts, text_format("%s --size %dx%d --seed %ju", completed.family, completed.rows,
                                       completed.cols, (uintmax_t)completed.seed));
    const map_family *family = family_find(recipe->family, NULL);
    for (size_t i = 0; family && i < COUNT_OF(parameters); i++) {
        double value = value_of(&completed, &parameters[i]);
        if (value != value_of(&family->defaults, &parameters[i]))
            text_list_take(&parts, text_format("--%s %s", parameters[i].name, label_exact(value).text));
    }
    if (family && completed.costs != family->defaults.costs)
        text_list_take(&parts, text_format("--costs %s", cost_style_names[completed.costs]));
    char *text = text_list_join(&parts, " ");
    text_list_free(&parts);
    return text;
}
