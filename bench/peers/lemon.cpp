/* LEMON, on StaticDigraph: the type that its manual recommends for a graph that does not change. */
#include "adapter.hpp"

#include <lemon/bfs.h>
#include <lemon/dijkstra.h>
#include <lemon/static_graph.h>

namespace {

using lemon::StaticDigraph;

struct Unpriced {
    StaticDigraph graph;

    Unpriced(const peer_nodes &nodes, const Arcs &arcs) {
        std::vector<std::pair<int, int>> ends;
        for (const peer_arc &arc : arcs) ends.emplace_back(arc.from, arc.to);
        graph.build(static_cast<int>(nodes.count), ends.begin(), ends.end());
    }
};

struct Priced : Unpriced {
    StaticDigraph::ArcMap<double> prices;

    Priced(const peer_nodes &nodes, const Arcs &arcs) : Unpriced(nodes, arcs), prices(graph) {
        int index = 0;
        for (const peer_arc &arc : arcs) prices[StaticDigraph::arc(index++)] = arc.price;
    }
};

/* LEMON's searches share one interface. */
template <class Holder, class Algorithm> struct Search {
    using Graph = Holder;
    static constexpr bool has_fields = true;
    Algorithm algorithm;

    /* The first init() attaches the search's maps to the shared graph, so it cannot wait for a query. */
    Search(const Unpriced &holder, const peer_nodes &) : algorithm(holder.graph) { algorithm.init(); }
    Search(const Priced &holder, const peer_nodes &) : algorithm(holder.graph, holder.prices) {
        algorithm.init();
    }

    static StaticDigraph::Node at(uint32_t node) { return StaticDigraph::node(static_cast<int>(node)); }

    bool route(uint32_t start, uint32_t goal) { return start == goal || algorithm.run(at(start), at(goal)); }
    uint32_t parent(uint32_t node) const { return StaticDigraph::index(algorithm.predNode(at(node))); }

    void search_from(const std::vector<uint32_t> &sources) {
        algorithm.init();
        for (uint32_t source : sources) algorithm.addSource(at(source));
        algorithm.start();
    }

    double distance(uint32_t node) const {
        return algorithm.reached(at(node)) ? static_cast<double>(algorithm.dist(at(node))) : INFINITY;
    }
};

using Bfs = Search<Unpriced, lemon::Bfs<StaticDigraph>>;
using Dijkstra = Search<Priced, lemon::Dijkstra<StaticDigraph, StaticDigraph::ArcMap<double>>>;

} // namespace

extern "C" const gb_solver peer_lemon_bfs =
    Adapter<Bfs>::describe("lemon-bfs", "csr", "bfs", "LEMON's BFS on StaticDigraph", PEER_BFS_FEATURES);
extern "C" const gb_solver peer_lemon_dijkstra = Adapter<Dijkstra>::describe(
    "lemon-dijkstra", "csr", "dijkstra", "LEMON's Dijkstra on StaticDigraph", PEER_DIJKSTRA_FEATURES);
