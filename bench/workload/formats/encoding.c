/* Brings a file to UTF-8. One that already is, as nearly all are, is not copied. */
#include <string.h>

#include "workload/formats/source.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct {
    size_t width; /* of a code unit, in bytes */
    bool big_endian;
} encoding;

static bool begins_with(span text, const char *bytes, size_t size) {
    return span_length(text) >= size && memcmp(text.start, bytes, size) == 0;
}

static uint32_t unit_at(const char *at, encoding form) {
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++)
        unit = unit << 8 | (uint8_t)at[form.big_endian ? i : form.width - 1 - i];
    return unit;
}

static bool is_ascii_at(const char *at, encoding form) {
    uint32_t unit = unit_at(at, form);
    return unit >= '\t' && unit < 0x7F;
}

/* A title may be in any script, but the map under it ends in ASCII. */
static bool ends_in_ascii(span text, encoding form) {
    size_t size = span_length(text);
    return size % form.width == 0 && size >= 2 * form.width && is_ascii_at(text.end - form.width, form) &&
           is_ascii_at(text.end - 2 * form.width, form);
}

/* By the byte-order mark or, without one, by the zero bytes around characters of ASCII. */
static encoding detect_encoding(span text) {
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (span_length(text) < wide[i].width) continue;
        if (unit_at(text.start, wide[i]) == 0xFEFF || is_ascii_at(text.start, wide[i]) ||
            ends_in_ascii(text, wide[i]))
            return wide[i];
    }
    return (encoding){1, false};
}

static char *put_utf8(char *out, uint32_t point) {
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) point = 0xFFFD;
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(lead[more] | point >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (point >> 6 * more & 0x3F));
    return out;
}

static void adopt(source *file, char *start, const char *end) {
    free(file->decoded);
    file->decoded = start;
    file->text = (span){start, end};
}

static bool narrow(source *file, encoding form) {
    size_t size = span_length(file->text);
    if (size % form.width != 0)
        return fail_at(file, NULL, "this UTF-%zu text ends in the middle of a character", 8 * form.width);
    char *start = must_allocate(size + size / 2, 1), *out = start;
    for (const char *at = file->text.start; at < file->text.end; at += form.width) {
        uint32_t point = unit_at(at, form);
        uint32_t next = at + form.width < file->text.end ? unit_at(at + form.width, form) : 0;
        if (point >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            point = 0x10000 + ((point & 0x3FF) << 10 | (next & 0x3FF));
            at += form.width;
        }
        out = put_utf8(out, point);
    }
    adopt(file, start, out);
    return true;
}

/* Text pasted from a web page has them wherever it had spaces. */
static void replace_no_break_spaces(source *file) {
    if (!span_has(file->text, NO_BREAK_SPACE[0])) return;
    char *start = must_allocate(span_length(file->text), 1), *out = start;
    for (span rest = file->text; rest.start < rest.end; rest.start++) {
        bool found = begins_with(rest, NO_BREAK_SPACE, 2);
        *out++ = (char)(found ? ' ' : *rest.start);
        rest.start += found;
    }
    adopt(file, start, out);
}

/* A map that was copied out of Markdown may bring its ``` lines along. The first stays as an empty line, so
 * that the others keep their numbers. */
static void erase_code_fence(source *file) {
    line_cursor lines = lines_of(file->text);
    span opening, closing = {0}, line;
    if (!next_line(&lines, &opening) || !begins_with(opening, "```", 3)) return;
    while (next_line(&lines, &line)) closing = line;
    if (closing.start && span_is(closing, "```")) file->text = (span){opening.end, closing.start};
}

static const char *binary_kind(span text) {
    static const struct {
        const char *magic, *kind;
    } known[] = {{"\x1F\x8B", "compressed with gzip: unpack it first"},
                 {"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save the sheet as CSV"},
                 {"\xFF\xD8\xFF", "a JPEG picture: save it as PNG or PGM"},
                 {"GIF8", "a GIF picture: save it as PNG or PGM"},
                 {"\x89PNG", "a PNG picture, not text"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (begins_with(text, known[i].magic, strlen(known[i].magic))) return known[i].kind;
    return NULL;
}

bool source_decode(source *file) {
    const char *kind = binary_kind(file->text);
    if (kind) return fail_at(file, NULL, "this file is %s", kind);
    encoding form = detect_encoding(file->text);
    if (form.width > 1 && !narrow(file, form)) return false;
    while (begins_with(file->text, BYTE_ORDER_MARK, 3)) file->text.start += 3;
    if (span_length(file->text) > 0 && file->text.end[-1] == '\x1A') file->text.end--; /* DOS's end of file */
    replace_no_break_spaces(file);
    erase_code_fence(file);
    const char *nul = memchr(file->text.start, 0, span_length(file->text));
    return !nul || fail_at(file, nul, "a NUL byte: this file is damaged, or is not text");
}
