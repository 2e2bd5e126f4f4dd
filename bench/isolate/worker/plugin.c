#include "isolate/worker/serve.h"

#include <dlfcn.h>
#include <string.h>

#include "support/text.h"

static bool adopt_descriptor(const gb_solver *given, gb_solver *solver, gb_error *error) {
    if (!given) return fail(error, "gridbench_solver() returned NULL");
    if (given->abi_version == 0)
        return fail(
            error,
            "its descriptor has no ABI version: define it with GB_PLUGIN, or start it with GB_SOLVER_HEADER");
    if (given->abi_version != GB_ABI_VERSION)
        return fail(error, "it was built for plug-in ABI %u, and this gridbench has ABI %d",
                    given->abi_version, GB_ABI_VERSION);
    if (given->size < offsetof(gb_solver, solve) + sizeof given->solve)
        return fail(error, "its descriptor, of %u bytes, is too short to hold a solve function", given->size);

    *solver = (gb_solver){0};
    size_t whole_fields = given->size - given->size % sizeof(void *);
    memcpy(solver, given, whole_fields < sizeof *solver ? whole_fields : sizeof *solver);
    solver->size = sizeof *solver;
    solver->features &= GB_EVERY_FEATURE | GB_PRICE_RULES;

    if (!solver->name || !*solver->name) return fail(error, "its descriptor has no name");
    if (!solver->solve && !solver->delegate) return fail(error, "its descriptor has no solve function");
    if (!(solver->features & (GB_FOUR_MOVES | GB_EIGHT_MOVES)))
        return fail(error,
                    "its features have neither GB_FOUR_MOVES nor GB_EIGHT_MOVES, so no world suits it");
    return solver->bound == 0 || solver->bound >= 1 ||
           fail(error, "its bound, %g, is below 1", solver->bound);
}

bool plugin_load(const char *path, const char *function, gb_solver *solver, gb_error *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *reason = dlerror();
        if (text_starts_with(reason, path)) reason += strlen(path) + strspn(reason + strlen(path), ": ");
        return fail(error, "%s", reason);
    }
    const gb_solver *(*describe)(void);
    *(void **)&describe = dlsym(library, function);
    if (describe) return adopt_descriptor(describe(), solver, error);
    if (dlsym(library, "main"))
        return fail(error,
                    "it has a main() and no GB_PLUGIN(...): build it yourself, and give it as --program");
    return fail(error, "it does not define gridbench_solver(): end the file with GB_PLUGIN(...)");
}
