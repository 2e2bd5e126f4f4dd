#include "representations/hash.h"

gb_status gb_hash_create(hash_graph *hash, uint32_t node_count, const gb_allocator *allocator) {
    hash->bucket_bits = 1;
    while (UINT32_C(1) << hash->bucket_bits < node_count) hash->bucket_bits++;
    hash->buckets = gb_allocate(allocator, (size_t)1 << hash->bucket_bits, sizeof *hash->buckets);
    return hash->buckets ? GB_OK : GB_NO_MEMORY;
}

gb_status gb_hash_assign(hash_graph *hash, uint32_t address, const edge_list *edges,
                         const gb_allocator *allocator) {
    hash_entry *entry = hash_find(hash, address);
    if (!entry && edges->slots == 0) return GB_OK;
    if (!entry) {
        entry = gb_allocate(allocator, 1, sizeof *entry);
        if (!entry) return GB_NO_MEMORY;
        hash_entry **bucket = hash_bucket(hash, address);
        *entry = (hash_entry){.next = *bucket, .address = address};
        *bucket = entry;
    }
    return gb_neighbor_list_assign(&entry->neighbors, edges, allocator);
}

void gb_hash_release(hash_graph *hash, const gb_allocator *allocator) {
    for (size_t i = 0; hash->buckets && i < (size_t)1 << hash->bucket_bits; i++) {
        for (hash_entry *entry = hash->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            gb_release(allocator, entry->neighbors.block);
            gb_release(allocator, entry);
        }
    }
    gb_release(allocator, hash->buckets);
}
