// Uses only what Google Benchmark 1.6 to 1.9 have in common.
#include "measure/stopwatch.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace {

struct Entry {
    stopwatch_job job;
    bool failed;
};

// An iteration counts for at least this share of the time that it held us up. Otherwise a program that
// reports tiny times for itself would need hours to fill a repetition.
constexpr double MIN_SHARE_OF_WALL_TIME = 0.05;

void run_iterations(benchmark::State &state, Entry *entry) {
    double main_ns = 0, other_ns = 0;
    while (state.KeepRunning()) {
        iteration_time time = {0, 0};
        auto started = std::chrono::steady_clock::now();
        entry->failed = entry->failed || !entry->job.run(entry->job.self, &time);
        std::chrono::duration<double> wall = std::chrono::steady_clock::now() - started;
        double seconds = std::max((time.main + time.other) / 1e9, wall.count() * MIN_SHARE_OF_WALL_TIME);
        // SkipWithError would abort 1.7's statistics if earlier repetitions had gone well. A long
        // iteration ends a failed job as soon, and the reporter drops it.
        state.SetIterationTime(entry->failed ? 1e6 : seconds);
        main_ns += time.main;
        other_ns += time.other;
    }
    state.counters["main_ns"] = main_ns;
    state.counters["other_ns"] = other_ns;
}

// The library's own JSON can hold a bare NaN, so the samples are taken here.
class Collector : public benchmark::BenchmarkReporter {
  public:
    explicit Collector(const std::vector<Entry> &registered) : entries(registered) {}

    bool ReportContext(const Context &) override { return true; }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            const Entry &entry = entries[std::stoul(run.run_name.function_name)];
            if (run.run_type != Run::RT_Iteration || entry.failed) continue;
            double iterations = static_cast<double>(run.iterations);
            double other_ns = run.counters.at("other_ns").value;
            double main_ns = run.counters.at("main_ns").value;
            entry.job.record(entry.job.self, {main_ns / iterations, other_ns / iterations});
        }
    }

  private:
    const std::vector<Entry> &entries;
};

// These also overrule any BENCHMARK_* variables in the environment.
void set_flags() {
    static std::string words[] = {"gridbench", "--benchmark_enable_random_interleaving=true",
                                  "--benchmark_filter=.", "--benchmark_list_tests=false", "--benchmark_out="};
    static std::vector<char *> argv;
    if (!argv.empty()) return;
    for (std::string &word : words) argv.push_back(&word[0]);
    int argc = static_cast<int>(argv.size());
    benchmark::Initialize(&argc, argv.data());
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns what is registered
void register_entry(size_t index, Entry *entry) {
    auto *registered = benchmark::RegisterBenchmark(std::to_string(index).c_str(), run_iterations, entry);
    registered->UseManualTime()->Repetitions(entry->job.repetitions)->ReportAggregatesOnly(false);
    if (entry->job.min_seconds > 0)
        registered->MinTime(entry->job.min_seconds);
    else
        registered->Iterations(1);
}

} // namespace

const char *stopwatch_version(void) { return GOOGLE_BENCHMARK_VERSION; }

void stopwatch_run(const stopwatch_job *jobs, size_t count) {
    if (count == 0) return;
    set_flags();
    std::vector<Entry> entries(count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = {jobs[i], false};
        register_entry(i, &entries[i]);
    }
    Collector collector(entries);
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
