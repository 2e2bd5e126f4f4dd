/* Makes a gb_solver of a C++ library's graph and search.
 *
 *   Graph(nodes, arcs)           built once, and shared between threads
 *   Search(graph, nodes)         one thread's maps, allocated once and reused
 *   search.route(start, goal)    whether there is a route; then search.parent(node) walks it back
 *   search.search_from(sources)  if Search::has_fields; then search.distance(node), or INFINITY */
#pragma once

#include "graph.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

struct Arcs {
    size_t count = 0;
    std::unique_ptr<peer_arc, decltype(&free)> list;

    Arcs(const peer_nodes &nodes, gb_direction direction)
        : list(peer_list_arcs(&nodes, direction, &count), free) {
        if (!list) throw std::bad_alloc();
    }
    const peer_arc *begin() const { return list.get(); }
    const peer_arc *end() const { return list.get() + count; }
};

template <class Search> class Adapter {
    using Graph = typename Search::Graph;

    struct Prepared {
        peer_nodes nodes{};
        std::unique_ptr<Graph> graph;
        ~Prepared() { peer_nodes_release(&nodes); }
    };

    struct Scratch {
        std::unique_ptr<Search> forward;
        /* Built for the first field toward the sources, where cells have costs. */
        std::unique_ptr<Graph> reversed;
        std::unique_ptr<Search> backward;
    };

    static Prepared &prepared_of(const gb_context *context) {
        return *static_cast<Prepared *>(context->prepared);
    }
    static Scratch &scratch_of(const gb_context *context) {
        return *static_cast<Scratch *>(context->scratch);
    }

    static gb_status prepare(gb_context *context) try {
        context->prepared = new Prepared;
        Prepared &map = prepared_of(context);
        if (peer_nodes_number(&map.nodes, context->world) != GB_OK) return GB_NO_MEMORY;
        map.graph = std::make_unique<Graph>(map.nodes, Arcs(map.nodes, GB_FROM_SOURCES));
        return GB_OK;
    } catch (const std::bad_alloc &) {
        return GB_NO_MEMORY;
    }

    static gb_status prepare_scratch(gb_context *context) try {
        const Prepared &map = prepared_of(context);
        context->scratch = new Scratch;
        scratch_of(context).forward = std::make_unique<Search>(*map.graph, map.nodes);
        return GB_OK;
    } catch (const std::bad_alloc &) {
        return GB_NO_MEMORY;
    }

    static void release(gb_context *context) { delete &prepared_of(context); }
    static void release_scratch(gb_context *context) { delete &scratch_of(context); }

    static gb_status solve(const gb_context *context, gb_query query, gb_path *path) try {
        const peer_nodes &nodes = prepared_of(context).nodes;
        Search &search = *scratch_of(context).forward;
        uint32_t start = peer_node_at(&nodes, query.start), goal = peer_node_at(&nodes, query.goal);
        if (start == PEER_NO_NODE || goal == PEER_NO_NODE || !search.route(start, goal)) return GB_OK;
        for (uint32_t node = goal;; node = search.parent(node)) {
            if (!gb_path_append(path, nodes.cells[node])) return GB_NO_MEMORY;
            if (node == start) break;
        }
        gb_path_reverse(path);
        return GB_OK;
    } catch (const std::bad_alloc &) {
        return GB_NO_MEMORY;
    }

    static Search &search_for(const gb_context *context, gb_direction direction) {
        const peer_nodes &nodes = prepared_of(context).nodes;
        Scratch &scratch = scratch_of(context);
        if (direction == GB_FROM_SOURCES || !context->world->costs) return *scratch.forward;
        if (!scratch.backward) {
            scratch.reversed = std::make_unique<Graph>(nodes, Arcs(nodes, GB_TO_SOURCES));
            scratch.backward = std::make_unique<Search>(*scratch.reversed, nodes);
        }
        return *scratch.backward;
    }

    static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) try {
        const peer_nodes &nodes = prepared_of(context).nodes;
        std::vector<uint32_t> sources;
        for (size_t i = 0; i < query->source_count; i++) {
            uint32_t node = peer_node_at(&nodes, query->sources[i]);
            if (node != PEER_NO_NODE) sources.push_back(node);
        }
        std::sort(sources.begin(), sources.end());
        sources.erase(std::unique(sources.begin(), sources.end()), sources.end());

        Search &search = search_for(context, query->direction);
        search.search_from(sources);
        for (size_t index = 0, count = gb_cell_count(context->world); index < count; index++) {
            uint32_t node = nodes.of_cell[index];
            distances[index] = node == PEER_NO_NODE ? INFINITY : search.distance(node);
        }
        return GB_OK;
    } catch (const std::bad_alloc &) {
        return GB_NO_MEMORY;
    }

  public:
    static constexpr gb_solver describe(const char *name, const char *representation, const char *search,
                                        const char *summary, uint32_t features) noexcept {
        gb_solver solver{};
        solver.abi_version = GB_ABI_VERSION;
        solver.size = sizeof solver;
        solver.name = name;
        solver.representation = representation;
        solver.search = search;
        solver.summary = summary;
        solver.features = features;
        solver.max_cells = GB_MAX_CELLS / 2; /* arcs are numbered with an int */
        solver.prepare = prepare;
        solver.prepare_scratch = prepare_scratch;
        solver.release = release;
        solver.release_scratch = release_scratch;
        solver.solve = solve;
        if constexpr (Search::has_fields) solver.field = field;
        return solver;
    }
};
