/* What the benchmarks in this folder share: finding a solver or a peer, and timing rivals in turn. */
#pragma once

#include <dlfcn.h>
#include <gridbench/pathfinder.h>
#include <stdio.h>

#include "support/clock.h"
#include "support/files.h"
#include "support/resources.h"

__attribute__((noreturn)) static inline void give_up(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(2);
}

/* A built-in solver, or a peer from the same build folder, loaded into this process. */
static inline const gb_solver *race_solver(const char *name) {
    if (gb_solver_find(name)) return gb_solver_find(name);
    char *program = program_path(), *folder = path_folder(program);
    char *path = text_format("%s/../../peers/%s.so", folder, name);
    void *library = dlopen(path, RTLD_NOW);
    if (!library) give_up(text_format("%s (build the target `peers` first)", dlerror()));
    free(program);
    free(folder);
    free(path);
    return ((const gb_solver *(*)(void))dlsym(library, "gridbench_solver"))();
}

static inline gb_pathfinder *race_prepare(const char *name, const gb_world *world, gb_task task) {
    gb_pathfinder *pathfinder;
    gb_error error;
    if (gb_pathfinder_create(race_solver(name), world, task, NULL, &pathfinder, &error) != GB_OK)
        give_up(error.message);
    return pathfinder;
}

typedef struct {
    void (*run)(void *self);
    void *self;
    double least_ns; /* the result */
} racer;

/* Runs each in turn, again and again, so that a slow spell of the machine falls on all alike. */
static inline void race_in_turn(racer *racers, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            uint64_t started = clock_ns();
            racers[i].run(racers[i].self);
            double spent = (double)(clock_ns() - started);
            if (round == 0 || spent < racers[i].least_ns) racers[i].least_ns = spent;
        }
    }
}
