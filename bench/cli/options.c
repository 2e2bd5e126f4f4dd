#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "given_options.h"
#include "map_options.h"

/* What getopt_long returns: for an argument, and for the first option that has no letter. */
enum { PLAIN_ARGUMENT = 1, FIRST_LONG_OPTION = 256 };

static bool is_listed(const option_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) return true;
    }
    return false;
}

option_list options_list(const command *chosen) {
    option_list list = {0};
    for (size_t i = 0; i < COUNT_OF(chosen->groups) && chosen->groups[i].options; i++) {
        const option_group *group = &chosen->groups[i];
        for (const option *entry = group->options; entry->name; entry++) {
            listed_option listed = {.source = entry,
                                    .group_title = group->title ? group->title : "Options",
                                    .offset = group->offset + entry->offset};
            sscanf(entry->name, "%31[^,],%c", listed.name, &listed.letter);
            if (!is_listed(&list, listed.name)) LIST_PUSH(&list, listed);
        }
    }
    return list;
}

static int code_of(const option_list *list, size_t index) {
    return list->items[index].letter ? list->items[index].letter : FIRST_LONG_OPTION + (int)index;
}

static const listed_option *option_with_code(const option_list *list, int code) {
    for (size_t i = 0; i < list->count; i++) {
        if (code_of(list, i) == code) return &list->items[i];
    }
    return NULL;
}

typedef struct {
    struct option *long_options;
    char *letters;
} getopt_tables;

static getopt_tables getopt_tables_for(const option_list *list) {
    getopt_tables tables = {must_allocate(list->count + 2, sizeof(struct option)),
                            must_allocate(list->count + 2, 2)};
    char *end = stpcpy(tables.letters, "-:h"); /* "-": arguments in order; ":": report a missing value */
    for (size_t i = 0; i < list->count; i++) {
        const listed_option *listed = &list->items[i];
        int takes = listed->source->value ? required_argument : no_argument;
        tables.long_options[i] = (struct option){listed->name, takes, NULL, code_of(list, i)};
        if (listed->letter) *end++ = listed->letter;
        if (listed->letter && listed->source->value) *end++ = ':';
    }
    tables.long_options[list->count] = (struct option){"help", no_argument, NULL, 'h'};
    return tables;
}

/* getopt_long accepts any unambiguous prefix. A script that used one would break as soon as
 * another option began the same way, and --size would be misread as --sizes. */
static bool is_abbreviated(const char *word, const listed_option *listed) {
    return text_starts_with(word, "--") && strcspn(word + 2, "=") != strlen(listed->name);
}

static bool refuse_unknown(const option_list *list, const char *word, gb_error *error) {
    int length = (int)strcspn(word, "=");
    const char *name = word + strspn(word, "-");
    const listed_option *closest = NULL;
    size_t max_shared = 2;
    for (size_t i = 0; i < list->count; i++) {
        size_t shared = 0;
        while (name[shared] && name[shared] == list->items[i].name[shared]) shared++;
        if (shared <= max_shared) continue;
        max_shared = shared;
        closest = &list->items[i];
    }
    if (!closest) return fail(error, "unknown option %.*s", length, word);
    return fail(error, "unknown option %.*s: did you mean --%s?", length, word, closest->name);
}

static bool read_option(const option_list *list, int code, const char *word, void *settings,
                        gb_error *error) {
    bool misused = code == ':' || code == '?';
    const listed_option *listed = option_with_code(list, misused ? optopt : code);
    if (!listed || is_abbreviated(word, listed)) return refuse_unknown(list, word, error);
    if (code == ':') return fail(error, "--%s needs a value: %s", listed->name, listed->source->value);
    if (code == '?') return fail(error, "--%s takes no value", listed->name);
    given_option given = {.text = listed->source->value ? optarg : NULL, listed->source, listed->offset};
    memcpy(given.name, listed->name, sizeof given.name);
    given_options_add(&given);
    if (listed->source->read(optarg, (char *)settings + listed->offset, error)) return true;
    return fail_within(error, "--%s", listed->name);
}

static bool check_argument_count(const command *chosen, const text_list *arguments, gb_error *error) {
    if (arguments->count < chosen->min_arguments)
        return fail(error, "too few arguments for: gridbench %s %s", chosen->name, chosen->arguments);
    if (arguments->count > chosen->max_arguments)
        return fail(error, "unexpected argument '%s'", arguments->items[chosen->max_arguments]);
    return true;
}

static void add_argument(text_list *arguments, const char *word) {
    text_list_add(arguments, word);
    given_options_add(&(given_option){.text = word});
}

bool options_read(const command *chosen, int word_count, char **words, void *settings, text_list *arguments,
                  bool *wants_help, gb_error *error) {
    option_list list = options_list(chosen);
    getopt_tables tables = getopt_tables_for(&list);
    bool valid = true;
    while (valid && !*wants_help && optind < word_count) {
        const char *word = words[optind];
        int code = getopt_long(word_count, words, tables.letters, tables.long_options, NULL);
        if (code == -1) break;
        if (code == PLAIN_ARGUMENT) {
            add_argument(arguments, optarg);
        } else if (code == 'h') {
            *wants_help = true;
        } else {
            valid = read_option(&list, code, word, settings, error);
        }
    }
    for (int i = optind; i < word_count; i++) add_argument(arguments, words[i]); /* those after "--" */
    free(tables.long_options);
    free(tables.letters);
    LIST_FREE(&list);
    return valid && (*wants_help || check_argument_count(chosen, arguments, error));
}

void options_free(const command *chosen, void *settings) {
    option_list list = options_list(chosen);
    for (size_t i = 0; i < list.count; i++) {
        option_reader *reader = list.items[i].source->read;
        void *field = (char *)settings + list.items[i].offset;
        if (reader == read_each_text || reader == read_comma_list) text_list_free(field);
        if (reader == read_teleporter) rule_choices_free(field);
        if (reader == read_each_cell) LIST_FREE((cell_list *)field);
    }
    LIST_FREE(&list);
}
