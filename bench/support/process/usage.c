#include "support/process/internal.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_PROCESSES = 512, PAGE_TEXT = 4096 };

/* Where the numbers stand in statm and in schedstat. */
enum { STATM_RESIDENT = 1, STATM_SHARED = 2, SCHEDSTAT_QUEUED = 1 };

static bool read_proc(pid_t pid, const char *name, char text[PAGE_TEXT]) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, pid, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t size = read(file, text, PAGE_TEXT - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    return size > 0;
}

static double number_at(const char *text, int place) {
    char *rest = (char *)text;
    for (int skipped = 0; skipped < place; skipped++) strtoll(rest, &rest, 10);
    return (double)strtoll(rest, NULL, 10);
}

process_usage process_usage_read(pid_t pid) {
    process_usage total = {0};
    pid_t family[MAX_PROCESSES] = {pid};
    char text[PAGE_TEXT];
    for (size_t next = 0, count = 1; next < count; next++) {
        pid_t member = family[next];
        if (read_proc(member, "statm", text))
            total.resident_bytes +=
                (size_t)(number_at(text, STATM_RESIDENT) - number_at(text, STATM_SHARED)) *
                (size_t)getpagesize();
        if (read_proc(member, "schedstat", text)) {
            double queued = number_at(text, SCHEDSTAT_QUEUED) / 1e9;
            if (queued > total.queued_seconds) total.queued_seconds = queued;
        }
        if (!read_proc(member, "children", text)) continue;
        char *rest = text;
        for (pid_t child; count < MAX_PROCESSES && (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
            family[count++] = child;
    }
    return total;
}
