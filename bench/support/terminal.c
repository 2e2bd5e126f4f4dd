#include "support/terminal.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/text.h"

static bool is_capable_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *style_code(FILE *stream, style chosen) {
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_RED] = "\033[31m",  [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[33m",
        [STYLE_BLUE] = "\033[34m",
    };
    const char *no_color = getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(no_color && *no_color) ? codes[chosen] : "";
}

int terminal_width(FILE *stream) {
    struct winsize window;
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 100;
}

void print_warning(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *message = text_format_list(format, values);
    va_end(values);
    char *printable = text_printable(message, strlen(message));
    fprintf(stderr, "%swarning:%s %s\n", style_code(stderr, STYLE_YELLOW), style_code(stderr, STYLE_PLAIN),
            printable);
    free(printable);
    free(message);
}

progress progress_start(void) {
    return (progress){.visible = is_capable_terminal(stderr), .started_ns = clock_ns()};
}

void progress_update(progress *bar, double done, const char *format, ...) {
    if (!bar->visible || seconds_since(bar->drawn_ns) < 0.1) return;
    bar->drawn_ns = clock_ns();

    char activity[200], left[48] = "", line[300];
    va_list values;
    va_start(values, format);
    vsnprintf(activity, sizeof activity, format, values);
    va_end(values);
    double spent = seconds_since(bar->started_ns);
    if (done > 0 && done <= 1 && spent > 1) {
        long seconds = lround(spent * (1 - done) / done);
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    snprintf(line, sizeof line, "[%3.0f%%%s] %s", 100 * done, left, activity);
    /* Cut the line to the terminal's width: a carriage return cannot redraw a line that has wrapped. */
    fprintf(stderr, "\r%.*s\033[K", terminal_width(stderr) - 1, line);
}

void progress_clear(progress *bar) {
    if (bar->drawn_ns != 0) fputs("\r\033[K", stderr);
    bar->drawn_ns = 0;
}
