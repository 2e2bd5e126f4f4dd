#include "support/files.h"
#include "support/resources.h"
#include "trace/output.h"

bool page_can_hold(const gb_world *world, gb_error *error) {
    if (gb_cell_count(world) <= PAGE_MAX_CELLS) return true;
    return fail(error, "a page holds up to %s cells (512x512), and this map has %s (%dx%d)",
                label_count(PAGE_MAX_CELLS).text, label_count(gb_cell_count(world)).text, world->rows,
                world->cols);
}

/* NULL if it cannot be read. The caller frees it. */
static char *read_viewer_file(const char *name, gb_error *error) {
    char *relative = text_format("bench/trace/viewer/%s", name);
    char *path = resource_path(relative);
    char *content = NULL;
    bool read = file_read(path, &content, NULL, error);
    if (!read) error_add_context(error, "the viewer is not installed");
    free(path);
    free(relative);
    return read ? content : NULL;
}

static bool write_part(FILE *out, const char *name, const query_trace *trace, gb_error *error) {
    if (strcmp(name, "data") == 0) {
        page_data_write(out, trace);
        return true;
    }
    char *content = read_viewer_file(name, error);
    if (!content) return false;
    fputs(content, out);
    free(content);
    return true;
}

/* In page.html, {{data}} stands for the trace, and any other {{name}} for that file. */
static bool write_page(FILE *out, const query_trace *trace, gb_error *error) {
    char *html = read_viewer_file("page.html", error);
    if (!html) return false;
    char *rest = html;
    bool written = true;
    while (written) {
        char *opening = strstr(rest, "{{");
        char *closing = opening ? strstr(opening, "}}") : NULL;
        if (!closing) break;
        fwrite(rest, 1, (size_t)(opening - rest), out);
        *closing = '\0';
        written = write_part(out, opening + 2, trace, error);
        rest = closing + 2;
    }
    fputs(rest, out);
    free(html);
    return written;
}

bool page_save(const char *path, const query_trace *trace, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) return false;
    if (write_page(file.stream, trace, error)) return output_commit(&file, error);
    output_discard(&file);
    return false;
}
