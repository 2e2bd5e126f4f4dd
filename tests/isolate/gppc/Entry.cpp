// An entry that uses every liberty of the rules: it gets its map back from an index file, prints, keeps
// its state in globals, lists only the corners of a path, and hands them over one call at a time.
#include "Entry.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <queue>

namespace {

int cols, rows;
std::vector<char> passable;
std::vector<xyLoc> corners_left; // from the goal backward

bool is_open(int x, int y) { return x >= 0 && y >= 0 && x < cols && y < rows && passable[y * cols + x]; }

// The parent of each cell on a shortest route from the start, or -1.
std::vector<int> search(int start, int goal) {
    std::vector<int> parents(passable.size(), -1);
    std::vector<double> costs(passable.size(), INFINITY);
    std::priority_queue<std::pair<double, int>> frontier;
    costs[start] = 0;
    for (frontier.emplace(0, start); !frontier.empty() && frontier.top().second != goal;) {
        const int here = frontier.top().second, x = here % cols, y = here / cols;
        frontier.pop();
        for (int move = 0; move < 9; move++) {
            const int dx = move % 3 - 1, dy = move / 3 - 1, next = here + dy * cols + dx;
            if (!is_open(x + dx, y + dy) || !is_open(x + dx, y) || !is_open(x, y + dy)) continue;
            const double cost = costs[here] + std::sqrt(dx * dx + dy * dy);
            if (cost >= costs[next]) continue;
            costs[next] = cost;
            parents[next] = here;
            frontier.emplace(-cost, next);
        }
    }
    return parents;
}

void find_corners(int start, int goal) {
    const std::vector<int> parents = search(start, goal);
    if (parents[goal] < 0) return;
    for (int at = goal, heading = -1; at >= 0; at = parents[at]) {
        const int parent = parents[at];
        const int onward =
            parent < 0 ? -2 : (parent / cols - at / cols + 1) * 3 + parent % cols - at % cols + 1;
        if (onward != heading) corners_left.push_back({int16_t(at % cols), int16_t(at / cols)});
        heading = onward;
    }
}

} // namespace

void PreprocessMap(const std::vector<bool> &bits, int, int, const std::string &filename) {
    std::printf("writing %s\n", filename.c_str());
    std::FILE *file = std::fopen(filename.c_str(), "w");
    if (!file) std::abort();
    for (const bool bit : bits) std::fputc(bit, file);
    std::fclose(file);
}

void *PrepareForSearch(const std::vector<bool> &, int width, int height, const std::string &filename) {
    cols = width;
    rows = height;
    std::FILE *file = std::fopen(filename.c_str(), "r");
    if (!file) std::abort();
    for (int bit; (bit = std::fgetc(file)) != EOF;)
        passable.push_back(char(bit)); // right only once a process
    std::fclose(file);
    return nullptr;
}

bool GetPath(void *, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    if (path.empty()) find_corners(start.y * cols + start.x, goal.y * cols + goal.x);
    if (corners_left.empty()) return true;
    path.push_back(corners_left.back());
    corners_left.pop_back();
    return corners_left.empty();
}

std::string GetName() { return "corners"; }
