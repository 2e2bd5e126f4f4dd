/* `hash`: a dictionary from an address to the set of its neighbours, as tutorials teach it. The
 * table is chained, and a set is a short list in order of insertion, so that a search visits
 * neighbours in the same order as on any other representation. */
#pragma once

#include "representations/adjacency.h"

typedef struct hash_entry {
    struct hash_entry *next;
    uint32_t address;
    neighbor_list neighbors;
} hash_entry;

typedef struct {
    hash_entry **buckets;
    unsigned bucket_bits;
    bool has_costs;
} hash_graph;

/* Fibonacci hashing: the top bits of the address times 2^64 / the golden ratio. */
GB_INLINE hash_entry **hash_bucket(const hash_graph *hash, uint32_t address) {
    return &hash->buckets[address * UINT64_C(0x9E3779B97F4A7C15) >> (64 - hash->bucket_bits)];
}

GB_INLINE hash_entry *hash_find(const hash_graph *hash, uint32_t address) {
    hash_entry *entry = *hash_bucket(hash, address);
    while (entry && entry->address != address) entry = entry->next;
    return entry;
}

GB_INLINE edge_list hash_edges(const hash_graph *hash, uint32_t address) {
    const hash_entry *entry = hash_find(hash, address);
    return entry ? neighbor_list_edges(&entry->neighbors, hash->has_costs) : (edge_list){0};
}

gb_status gb_hash_create(hash_graph *hash, uint32_t node_count, const gb_allocator *allocator);
gb_status gb_hash_assign(hash_graph *hash, uint32_t address, const edge_list *edges,
                         const gb_allocator *allocator);
void gb_hash_release(hash_graph *hash, const gb_allocator *allocator);
