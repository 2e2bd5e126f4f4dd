#include "trace/page.h"

#include "support/files.h"
#include "support/resources.h"
#include "trace/page_data.h"

bool page_can_hold(const gb_world *world, gb_error *error) {
    return gb_cell_count(world) <= PAGE_MAX_CELLS ||
           fail(error, "a page holds up to %s cells (512x512), and this map has %s (%dx%d)",
                label_count(PAGE_MAX_CELLS).text, label_count(gb_cell_count(world)).text, world->rows,
                world->cols);
}

static bool read_viewer_file(const char *name, size_t name_length, char **content, gb_error *error) {
    char *relative = text_format("bench/trace/viewer/%.*s", (int)name_length, name);
    char *path = resource_path(relative);
    bool read = file_read(path, content, NULL, error) || fail_within(error, "the viewer is not installed");
    free(path);
    free(relative);
    return read;
}

static bool write_part(FILE *out, const char *name, size_t name_length, const trace *made, gb_error *error) {
    if (text_starts_with(name, "data}}")) {
        page_data_write(out, made);
        return true;
    }
    char *content = NULL;
    if (!read_viewer_file(name, name_length, &content, error)) return false;
    fputs(content, out);
    free(content);
    return true;
}

/* In the frame, {{data}} stands for the trace, and any other {{name}} for that file. */
bool page_write(FILE *out, const trace *made, gb_error *error) {
    static const char frame_name[] = "page.html";
    char *frame = NULL;
    if (!read_viewer_file(frame_name, strlen(frame_name), &frame, error)) return false;
    const char *rest = frame, *opening, *closing;
    bool written = true;
    while (written && (opening = strstr(rest, "{{")) && (closing = strstr(opening, "}}"))) {
        fwrite(rest, 1, (size_t)(opening - rest), out);
        written = write_part(out, opening + 2, (size_t)(closing - opening - 2), made, error);
        rest = closing + 2;
    }
    fputs(rest, out);
    free(frame);
    return written;
}
