/* Boost.Graph, on its two usual graph types. As its manual advises, the property maps are vectors
 * that the caller keeps, and a visitor ends a search early by throwing. */
#define BOOST_ALLOW_DEPRECATED_HEADERS

#include "adapter.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace {

struct Priced {
    double price;
};

/* BFS gets graphs whose arcs carry nothing. */
template <class Property> Property property_of(const peer_arc &arc) {
    if constexpr (std::is_same_v<Property, Priced>) return {arc.price};
    return {};
}

template <class Property> struct Csr {
    using Type = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Property,
                                                    boost::no_property, uint32_t, uint32_t>;
    Type graph;

    Csr(const peer_nodes &nodes, const Arcs &arcs) {
        std::vector<std::pair<uint32_t, uint32_t>> ends;
        std::vector<Property> properties;
        for (const peer_arc &arc : arcs) {
            ends.emplace_back(arc.from, arc.to);
            properties.push_back(property_of<Property>(arc));
        }
        graph = Type(boost::edges_are_sorted, ends.begin(), ends.end(), properties.begin(), nodes.count,
                     static_cast<uint32_t>(arcs.count));
    }
};

template <class Property> struct List {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Property> graph;

    List(const peer_nodes &nodes, const Arcs &arcs) : graph(nodes.count) {
        for (const peer_arc &arc : arcs) add_edge(arc.from, arc.to, property_of<Property>(arc), graph);
    }
};

struct GoalFound {};

template <class Event> struct StopAt {
    using event_filter = Event;
    size_t goal;

    template <class Graph> void operator()(size_t node, const Graph &) const {
        if (node == goal) throw GoalFound();
    }
};

/* A colour in one byte, where Boost's own takes four. */
enum class Color : uint8_t { white, gray, black };

/* What all three searches keep between queries. */
template <class Holder> struct Maps {
    using Graph = Holder;
    using Vertex = typename decltype(Holder::graph)::vertex_descriptor;
    const decltype(Holder::graph) &graph;
    std::vector<Vertex> parents;
    std::vector<Color> colors;

    Maps(const Holder &holder, const peer_nodes &nodes)
        : graph(holder.graph), parents(nodes.count), colors(nodes.count) {}
    template <class Value> auto map_of(std::vector<Value> &values) const {
        return boost::make_iterator_property_map(values.data(), get(boost::vertex_index, graph));
    }
    uint32_t parent(uint32_t node) const { return static_cast<uint32_t>(parents[node]); }
};

} // namespace

template <> struct boost::color_traits<Color> {
    static Color white() { return Color::white; }
    static Color gray() { return Color::gray; }
    static Color black() { return Color::black; }
};

namespace {

template <class Holder> struct Bfs : Maps<Holder> {
    static constexpr bool has_fields = true;
    std::vector<uint32_t> depths;

    Bfs(const Holder &holder, const peer_nodes &nodes) : Maps<Holder>(holder, nodes), depths(nodes.count) {}

    template <class Events> void run(const uint32_t *first, const uint32_t *last, Events events) {
        boost::queue<typename Maps<Holder>::Vertex> queue;
        breadth_first_search(this->graph, first, last, queue, boost::make_bfs_visitor(events),
                             this->map_of(this->colors));
    }

    bool route(uint32_t start, uint32_t goal) try {
        run(&start, &start + 1,
            std::make_pair(boost::record_predecessors(this->map_of(this->parents), boost::on_tree_edge()),
                           StopAt<boost::on_discover_vertex>{goal}));
        return false;
    } catch (const GoalFound &) {
        return true;
    }

    void search_from(const std::vector<uint32_t> &sources) {
        for (uint32_t source : sources) depths[source] = 0;
        run(sources.data(), sources.data() + sources.size(),
            boost::record_distances(this->map_of(depths), boost::on_tree_edge()));
    }

    double distance(uint32_t node) const {
        return this->colors[node] != Color::white ? static_cast<double>(depths[node]) : INFINITY;
    }
};

template <class Holder> struct Dijkstra : Maps<Holder> {
    static constexpr bool has_fields = true;
    std::vector<double> costs;

    Dijkstra(const Holder &holder, const peer_nodes &nodes)
        : Maps<Holder>(holder, nodes), costs(nodes.count) {}

    template <class Parents, class Events>
    void run(const uint32_t *first, const uint32_t *last, Parents parent_map, Events events) {
        dijkstra_shortest_paths(this->graph, first, last, parent_map, this->map_of(costs),
                                get(&Priced::price, this->graph), get(boost::vertex_index, this->graph),
                                std::less<>(), std::plus<>(), HUGE_VAL, 0.0,
                                boost::make_dijkstra_visitor(events), this->map_of(this->colors));
    }

    bool route(uint32_t start, uint32_t goal) try {
        run(&start, &start + 1, this->map_of(this->parents), StopAt<boost::on_examine_vertex>{goal});
        return false;
    } catch (const GoalFound &) {
        return true;
    }

    void search_from(const std::vector<uint32_t> &sources) {
        run(sources.data(), sources.data() + sources.size(), boost::dummy_property_map(),
            boost::null_visitor());
    }

    double distance(uint32_t node) const { return costs[node]; }
};

/* Octile distance; with 4 moves a diagonal is two steps, which makes it Manhattan. */
struct Estimate {
    const gb_cell *cells;
    gb_cell goal;
    double straight, diagonal_extra;

    double operator()(size_t node) const {
        int32_t rows = std::abs(cells[node].row - goal.row), cols = std::abs(cells[node].col - goal.col);
        return straight * std::max(rows, cols) + diagonal_extra * std::min(rows, cols);
    }
};

template <class Holder> struct AStar : Maps<Holder> {
    static constexpr bool has_fields = false;
    const peer_nodes &nodes;
    std::vector<double> costs, ranks;

    AStar(const Holder &holder, const peer_nodes &numbered)
        : Maps<Holder>(holder, numbered), nodes(numbered), costs(nodes.count), ranks(nodes.count) {}

    bool route(uint32_t start, uint32_t goal) try {
        double min_cost = nodes.world->least_cost,
               diagonal = nodes.world->rules.moves == 8 ? gb_diagonal_cost(nodes.world) : 2;
        Estimate estimate{nodes.cells, nodes.cells[goal], min_cost, min_cost * (diagonal - 1)};
        astar_search(this->graph, start, estimate,
                     boost::make_astar_visitor(StopAt<boost::on_examine_vertex>{goal}),
                     this->map_of(this->parents), this->map_of(ranks), this->map_of(costs),
                     get(&Priced::price, this->graph), get(boost::vertex_index, this->graph),
                     this->map_of(this->colors), std::less<>(), std::plus<>(), HUGE_VAL, 0.0);
        return false;
    } catch (const GoalFound &) {
        return true;
    }
};

} // namespace

extern "C" const gb_solver peer_boost_csr_bfs = Adapter<Bfs<Csr<boost::no_property>>>::describe(
    "boost-csr-bfs", "csr", "bfs", "Boost.Graph's BFS on compressed_sparse_row_graph", PEER_BFS_FEATURES);
extern "C" const gb_solver peer_boost_csr_dijkstra = Adapter<Dijkstra<Csr<Priced>>>::describe(
    "boost-csr-dijkstra", "csr", "dijkstra", "Boost.Graph's Dijkstra on compressed_sparse_row_graph",
    PEER_DIJKSTRA_FEATURES);
extern "C" const gb_solver peer_boost_csr_astar = Adapter<AStar<Csr<Priced>>>::describe(
    "boost-csr-astar", "csr", "astar", "Boost.Graph's A* on compressed_sparse_row_graph",
    PEER_ASTAR_FEATURES);
extern "C" const gb_solver peer_boost_list_bfs = Adapter<Bfs<List<boost::no_property>>>::describe(
    "boost-list-bfs", "adjacency", "bfs", "Boost.Graph's BFS on adjacency_list", PEER_BFS_FEATURES);
extern "C" const gb_solver peer_boost_list_dijkstra = Adapter<Dijkstra<List<Priced>>>::describe(
    "boost-list-dijkstra", "adjacency", "dijkstra", "Boost.Graph's Dijkstra on adjacency_list",
    PEER_DIJKSTRA_FEATURES);
extern "C" const gb_solver peer_boost_list_astar = Adapter<AStar<List<Priced>>>::describe(
    "boost-list-astar", "adjacency", "astar", "Boost.Graph's A* on adjacency_list", PEER_ASTAR_FEATURES);
