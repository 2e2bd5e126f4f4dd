#include "support/escape.h"

#include <ctype.h>
#include <string.h>

#include "support/parse.h"

void write_markup_text(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    for (const char *at = printable; *at; at++) {
        switch (*at) {
        case '&': fputs("&amp;", out); break;
        case '<': fputs("&lt;", out); break;
        case '>': fputs("&gt;", out); break;
        case '"': fputs("&quot;", out); break;
        case '\'': fputs("&#39;", out); break;
        default: fputc(*at, out);
        }
    }
    free(printable);
}

static bool looks_like_formula(const char *text) {
    char first = text[strspn(text, " \t\n")];
    double number;
    return first && strchr("=+-@", first) && !parse_number(text, -INFINITY, INFINITY, &number, NULL);
}

void write_csv_field(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    bool quoted = strpbrk(printable, ",;\"\n\t") != NULL;
    if (quoted) fputc('"', out);
    if (looks_like_formula(printable)) fputc('\'', out);
    for (const char *at = printable; *at; at++) {
        if (*at == '"') fputc('"', out);
        fputc(*at, out);
    }
    if (quoted) fputc('"', out);
    free(printable);
}

void write_markdown_text(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    for (const char *at = printable; *at; at++) {
        if (strchr("\\`*_[]<>|&#~$@!", *at)) fputc('\\', out);
        fputc(*at == '\n' ? ' ' : *at, out);
    }
    free(printable);
}

/* A span ends at a run of backticks as long as the one that opened it, and drops a blank at each end. */
void write_markdown_code(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    size_t longest_run = 0;
    for (char *at = printable; *at; at++) {
        if (*at == '\n') *at = ' ';
        if (strspn(at, "`") > longest_run) longest_run = strspn(at, "`");
    }
    char *fence = memset(must_allocate(longest_run + 2, 1), '`', longest_run + 1);
    const char *padding = longest_run > 0 ? " " : "";
    fprintf(out, "%s%s%s%s%s", fence, padding, printable, padding, fence);
    free(fence);
    free(printable);
}

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("_-+=.,:/@%", *at)) return true;
    }
    return *word == '\0';
}

char *shell_quote(const char *word) {
    static const char escaped_quote[] = "'\\''";
    if (!needs_quotes(word)) return text_copy(word);
    char *quoted = must_allocate(strlen(word) + 1, sizeof escaped_quote);
    char *end = stpcpy(quoted, "'");
    for (const char *at = word; *at; at++)
        end = *at == '\'' ? stpcpy(end, escaped_quote) : mempcpy(end, at, 1);
    *end = '\'';
    return quoted;
}

char *shell_join(const text_list *words) {
    text_list quoted = {0};
    for (size_t i = 0; i < words->count; i++) text_list_take(&quoted, shell_quote(words->items[i]));
    char *line = text_list_join(&quoted, " ");
    text_list_free(&quoted);
    return line;
}
