#include "support/files.h"
#include "support/resources.h"
#include "trace/output.h"

bool page_can_hold(const gb_world *world, gb_error *error) {
    if (gb_cell_count(world) <= PAGE_MAX_CELLS) return true;
    return fail(error, "a page holds up to %s cells (512x512), and this map has %s (%dx%d)",
                label_count(PAGE_MAX_CELLS).text, label_count(gb_cell_count(world)).text, world->rows,
                world->cols);
}

static bool read_viewer_file(const char *name, size_t name_length, char **content, gb_error *error) {
    char *relative = text_format("bench/trace/viewer/%.*s", (int)name_length, name);
    char *path = resource_path(relative);
    bool read = file_read(path, content, NULL, error);
    if (!read) error_add_context(error, "the viewer is not installed");
    free(path);
    free(relative);
    return read;
}

static bool write_part(FILE *out, const char *name, size_t name_length, const query_trace *trace,
                       gb_error *error) {
    if (text_starts_with(name, "data}}")) {
        page_data_write(out, trace);
        return true;
    }
    char *content = NULL;
    if (!read_viewer_file(name, name_length, &content, error)) return false;
    fputs(content, out);
    free(content);
    return true;
}

/* In page.html, {{data}} stands for the trace, and any other {{name}} for that file. */
bool page_write(FILE *out, const query_trace *trace, gb_error *error) {
    static const char template_name[] = "page.html";
    char *template_text = NULL;
    if (!read_viewer_file(template_name, strlen(template_name), &template_text, error)) return false;
    const char *rest = template_text;
    bool written = true;
    while (written) {
        const char *opening = strstr(rest, "{{");
        const char *closing = opening ? strstr(opening, "}}") : NULL;
        if (!closing) break;
        fwrite(rest, 1, (size_t)(opening - rest), out);
        written = write_part(out, opening + 2, (size_t)(closing - opening - 2), trace, error);
        rest = closing + 2;
    }
    fputs(rest, out);
    free(template_text);
    return written;
}
