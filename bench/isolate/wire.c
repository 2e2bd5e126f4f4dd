#include "isolate/wire.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16, KEPT_CAPACITY = 1 << 24 };

_Static_assert(sizeof(wire_header) == 440 && sizeof(wire_world) == 88 && sizeof(wire_step) == 32 &&
                   sizeof(wire_observed) == 80 && sizeof(gb_event) == 72 && sizeof(gb_teleporter) == 24,
               "the wire format is frozen");

void wire_describe(const gb_solver *solver, wire_description *about, wire_habits *habits) {
    *habits = (wire_habits){solver->conventions, solver->corner_rules};
    *about = (wire_description){.bound = solver->bound,
                                .features = solver->features,
                                .flags = solver->flags,
                                .max_side = solver->max_side,
                                .max_cells = solver->max_cells,
                                .observable = solver->solve_observed || solver->delegate,
                                .computes_fields = solver->field || solver->delegate};
    snprintf(about->name, sizeof about->name, "%s", solver->name);
    snprintf(about->representation, sizeof about->representation, "%s",
             solver->representation ? solver->representation : "");
    snprintf(about->search, sizeof about->search, "%s", solver->search ? solver->search : "");
    snprintf(about->summary, sizeof about->summary, "%s", solver->summary ? solver->summary : "");
}

static size_t padded(size_t size) { return (size + 7) & ~(size_t)7; }

static size_t file_size(int file) {
    struct stat about;
    return fstat(file, &about) == 0 ? (size_t)about.st_size : 0;
}

bool shm_attach(shm_buffer *shared, int file, gb_error *error) {
    size_t size = file_size(file);
    void *base =
        size >= FIRST_CAPACITY ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (base == MAP_FAILED) return fail_errno(error, "cannot share memory with a worker");
    *shared = (shm_buffer){.file = file, .header = base, .capacity = size};
    return true;
}

bool shm_create(shm_buffer *shared, gb_error *error) {
    int file = memfd_create("gridbench-worker", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    /* The file is sealed against shrinking: if a solver cut it short, reading it would kill the runner. */
    bool is_sealed =
        file >= 0 && ftruncate(file, FIRST_CAPACITY) == 0 && fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK) == 0;
    if (is_sealed && shm_attach(shared, file, error)) return true;
    if (!is_sealed) error_set_from_errno(error, "cannot share memory with a worker");
    if (file >= 0) close(file);
    return false;
}

void shm_close(shm_buffer *shared) {
    if (!shared->header) return;
    munmap(shared->header, shared->capacity);
    close(shared->file);
    *shared = (shm_buffer){0};
}

static bool remap(shm_buffer *shared, size_t capacity) {
    void *base = mremap(shared->header, shared->capacity, capacity, MREMAP_MAYMOVE);
    if (base == MAP_FAILED) return false;
    shared->header = base;
    shared->capacity = capacity;
    return true;
}

void shm_begin(shm_buffer *shared, wire_operation operation) {
    wire_header *header = shared->header;
    if (header->size > KEPT_CAPACITY && shared->capacity > KEPT_CAPACITY)
        madvise(shm_at(shared, KEPT_CAPACITY), shared->capacity - KEPT_CAPACITY, MADV_REMOVE);
    header->magic = WIRE_MAGIC;
    header->version = WIRE_VERSION;
    header->operation = operation;
    header->outcome = 0;
    header->size = sizeof *header;
    header->step = 0;
}

static void grow(shm_buffer *shared, size_t needed) {
    size_t capacity = shared->capacity;
    while (capacity < needed) capacity *= 2;
    if ((file_size(shared->file) >= capacity || ftruncate(shared->file, (off_t)capacity) == 0) &&
        remap(shared, capacity))
        return;
    perror("gridbench: cannot share more memory with a worker");
    exit(2);
}

void *shm_add(shm_buffer *shared, const void *bytes, size_t size) {
    size_t offset = shared->header->size, end = offset + padded(size);
    if (end > shared->capacity) grow(shared, end);
    if (bytes) memcpy(shm_at(shared, offset), bytes, size);
    shared->header->size = end;
    return shm_at(shared, offset);
}

bool shm_rewind(shm_buffer *shared, size_t offset) {
    size_t size = shared->header->size;
    if (size > shared->capacity && !remap(shared, file_size(shared->file))) return false;
    shared->read_at = offset;
    return offset <= size && size <= shared->capacity;
}

void *shm_take(shm_buffer *shared, uint64_t count, size_t item_size) {
    size_t size = shared->header->size, offset = shared->read_at, wanted;
    if (size > shared->capacity || offset > size) return NULL;
    if (__builtin_mul_overflow(count, item_size, &wanted) || wanted > size - offset) return NULL;
    shared->read_at += padded(wanted);
    return shm_at(shared, offset);
}
