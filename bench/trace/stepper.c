/* Reads keys from the terminal, and leaves it as it was found. */
#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "trace/console.h"
#include "trace/screen.h"

enum { STRIDE = 25, PLAY_MS = 150, ESCAPE_MS = 50, NO_KEY = 0, CONTROL_C = 3, CONTROL_D = 4, ESCAPE = 27 };

#define ENTER_SCREEN "\033[?1049h\033[?25l"
#define LEAVE_SCREEN "\033[?25h\033[?1049l"
#define CLEAR_SCREEN "\033[H\033[J"

static int read_byte(int keyboard, int wait_ms) {
    if (poll(&(struct pollfd){.fd = keyboard, .events = POLLIN}, 1, wait_ms) <= 0) return NO_KEY;
    unsigned char byte;
    return read(keyboard, &byte, 1) == 1 ? byte : CONTROL_D;
}

/* An arrow, Home or End comes back as the letter that does the same in vi. */
static int read_key(int keyboard, int wait_ms) {
    int key = read_byte(keyboard, wait_ms);
    if (key != ESCAPE) return key;
    if (read_byte(keyboard, ESCAPE_MS) == NO_KEY) return 'q';
    static const char endings[] = "ABCDHF14", letters[] = "kjlhgGgG";
    int ending = read_byte(keyboard, ESCAPE_MS);
    const char *known = ending == NO_KEY ? NULL : strchr(endings, ending);
    return known ? letters[known - endings] : ESCAPE;
}

static size_t moment_after(int key, size_t moment, size_t last) {
    switch (key) {
    case 'l':
    case 'n':
    case '\n': return moment < last ? moment + 1 : last;
    case 'h':
    case 'p': return moment > 0 ? moment - 1 : 0;
    case 'j': return moment + STRIDE < last ? moment + STRIDE : last;
    case 'k': return moment > STRIDE ? moment - STRIDE : 0;
    case 'g': return 0;
    case 'G': return last;
    default: return moment;
    }
}

static void follow_keys(int keyboard, const trace *made, playhead *heads) {
    size_t moment = 0, last = 0;
    for (size_t i = 0; i < made->recordings.count; i++)
        if (heads[i].line->steps.count >= last) last = heads[i].line->steps.count + 1;
    for (bool playing = false;;) {
        for (size_t i = 0; i < made->recordings.count; i++) playhead_seek(&heads[i], moment);
        fputs(CLEAR_SCREEN, stdout);
        screen_draw(stdout, made, heads, moment, last);
        fflush(stdout);
        int key = read_key(keyboard, playing ? PLAY_MS : -1);
        if (key == 'q' || key == CONTROL_C || key == CONTROL_D) return;
        moment = moment_after(playing && key == NO_KEY ? 'l' : key, moment, last);
        playing = moment < last && (key == ' ' ? !playing : playing && key == NO_KEY);
    }
}

bool trace_step_on_terminal(const trace *made) {
    if (!isatty(STDOUT_FILENO)) return false;
    /* Standard input may have held the map. */
    int keyboard = isatty(STDIN_FILENO) ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (keyboard < 0) return false;
    struct termios usual;
    if (tcgetattr(keyboard, &usual) != 0) {
        close(keyboard);
        return false;
    }
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG); /* Ctrl-C comes as a key, so that we can tidy up */
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(keyboard, TCSANOW, &raw);

    playhead *heads = must_allocate(made->recordings.count, sizeof *heads);
    for (size_t i = 0; i < made->recordings.count; i++)
        heads[i] = playhead_create(&made->recordings.items[i].line);
    fputs(ENTER_SCREEN, stdout);
    follow_keys(keyboard, made, heads);
    fputs(LEAVE_SCREEN, stdout);
    fflush(stdout);
    for (size_t i = 0; i < made->recordings.count; i++) playhead_free(&heads[i]);
    free(heads);
    tcsetattr(keyboard, TCSANOW, &usual);
    close(keyboard);
    return true;
}
