/* Where a run comes from: the parts of a run file that are not measurements. */
#pragma once

#include "support/json.h"

json_t *describe_machine(void);
json_t *describe_build(bool uses_hyperfine);
/* The git checkout that the folder is in, or with `commit`, that commit of it; or null. Both may be NULL. */
json_t *describe_repository(const char *folder, const char *commit);
/* The tags of the repository that the folder is in, as {commit: [name, ...]}. Empty outside one. */
json_t *tags_by_commit(const char *folder);
json_t *describe_now(void);

/* The machine's memory in bytes, or the limit of this container or batch job if that is less. */
size_t usable_memory(void);
/* The tightest limit, in cgroup v1 or v2, on the groups that the file `membership` lists; at most `least`. */
size_t cgroup_memory_limit(const char *membership, const char *mounts, size_t least);
/* Whether this program was built for speed, and without sanitizers. */
bool build_is_fit_for_timing(void);
