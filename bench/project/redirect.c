#include "project/redirect.h"

#include <ctype.h>
#include <string.h>

#include "support/escape.h"
#include "support/files.h"
#include "support/process.h"
#include "support/terminal.h"

typedef enum { TEXT_BUILD, TEXT_COMMAND, TEXT_WORD } text_kind;

static const char DELIMITERS[] = " \t\n\"'=,:;()<>|&`@";

/* A path starts a word, or follows the letters of an option such as -I or -isystem. */
static bool starts_path(const char *text, const char *slash) {
    const char *start = slash;
    while (start > text && isalpha((unsigned char)start[-1])) start--;
    if (start < slash && start > text && start[-1] == '-')
        start--;
    else
        start = slash;
    return start == text || strchr(DELIMITERS, start[-1]);
}

/* The place in the repository of the first `length` bytes of a path; or NULL if it is elsewhere. */
static char *place_in_repository(const redirection *to, const char *path, size_t length) {
    char *part = must_allocate(length + 1, 1), *end = part;
    for (size_t i = 0; i < length; i++)
        if (path[i] != '\\') *end++ = path[i];
    char *real = realpath(part, NULL);
    const char *inside = real ? path_within(to->root, real) : NULL;
    char *place = inside ? text_copy(inside) : NULL;
    free(real);
    free(part);
    return place;
}

/* The shortest start of the path that is in the repository. It may have blanks, as the repository's may. */
static char *find_entrance(const redirection *to, const char *path, size_t *length) {
    for (*length = 1; path[*length - 1]; ++*length) {
        if (path[*length] != '/' && !strchr(DELIMITERS, path[*length])) continue;
        char *place = place_in_repository(to, path, *length);
        if (place) return place;
    }
    return NULL;
}

/* `rest` is what follows the entrance, to the end of the text. */
static bool should_redirect(const redirection *to, text_kind kind, const char *place, const char *rest) {
    char *within = text_format("%s%.*s", place, (int)strcspn(rest, DELIMITERS), rest);
    char *original = path_join(to->root, within), *copy = path_join(to->copy, within);
    char *real = realpath(original, NULL);
    bool leads_out = real && !path_within(to->root, real);
    bool is_only_today = real && kind != TEXT_BUILD && !path_exists(copy);
    if (is_only_today && !leads_out)
        print_warning("%s has no %s, so the working tree's is used", to->revision,
                      path_within(to->root, real));
    free(real);
    free(copy);
    free(original);
    free(within);
    return !leads_out && !is_only_today;
}

/* Returns how many bytes of the path it has replaced. */
static size_t replace_entrance(const redirection *to, text_kind kind, const char *path, bool is_quoted,
                               FILE *out) {
    size_t length;
    char *place = find_entrance(to, path, &length);
    if (!place || !should_redirect(to, kind, place, path + length)) {
        free(place);
        return 0;
    }
    char *copy = *place ? path_join(to->copy, place) : text_copy(to->copy);
    char *quoted = shell_quote(copy);
    fputs(is_quoted || kind == TEXT_WORD ? copy : quoted, out);
    free(quoted);
    free(copy);
    free(place);
    return length;
}

static char *redirect(const redirection *to, text_kind kind, const char *text) {
    if (!to->root) return text_copy(text);
    char *result, quote = 0;
    size_t size;
    FILE *out = open_memstream(&result, &size);
    for (const char *at = text; *at;) {
        size_t replaced =
            *at == '/' && starts_path(text, at) ? replace_entrance(to, kind, at, quote, out) : 0;
        at += replaced;
        if (replaced) continue;
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        fputc(*at++, out);
    }
    fclose(out);
    return result;
}

char *redirect_build(const redirection *to, const char *command) {
    return command ? redirect(to, TEXT_BUILD, command) : NULL;
}

char *redirect_command(const redirection *to, const char *command) {
    return command ? redirect(to, TEXT_COMMAND, command) : NULL;
}

char *redirect_path(const redirection *to, const char *path) { return redirect(to, TEXT_WORD, path); }

/* Word by word, since quotes that were there for a blank in the repository's path may have none left. */
char *redirect_flags(const redirection *to, const char *flags) {
    if (!flags) return NULL;
    text_list words = {0}, redirected = {0};
    process_add_flags(&words, flags);
    for (size_t i = 0; i < words.count; i++) text_list_take(&redirected, redirect_path(to, words.items[i]));
    char *joined = process_join_flags(&redirected);
    text_list_free(&redirected);
    text_list_free(&words);
    return joined;
}
