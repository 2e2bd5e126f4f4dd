/* What a child gives up just before it runs a submission. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { MAX_PROCESSES = 128 };

/* Zeroed, it only limits the stack, core dumps and the size of files. */
typedef struct {
    uid_t user; /* unless 0 */
    gid_t group;
    int file_rules; /* a Landlock ruleset, or 0 where the kernel has none */
} confinement;

/* As that user it will have no sockets, few processes, and no way to leave its process group. Where
 * the kernel has Landlock, it will also reach only the files that are allowed below. */
void confinement_become(confinement *plan, uid_t user, gid_t group);
void confinement_allow(const confinement *plan, const char *path, bool to_write);
void confinement_release(confinement *plan);

/* For process_spec.before_exec. */
bool confinement_enter(void *context);
