/* Sends events to an observer, for solvers in which the cell is the whole state. */
#pragma once

#include <gridbench/solver.h>

static inline void gb_observe_reach(const gb_observer *observer, gb_cell cell, gb_cell parent, double cost,
                                    double priority) {
    gb_event event = {GB_EVENT_REACH, {.cell = cell}, {.cell = parent}, cost, priority};
    if (observer->on_event) observer->on_event(observer->self, &event);
}

static inline void gb_observe_expand(const gb_observer *observer, gb_cell cell, double cost,
                                     double priority) {
    gb_event event = {GB_EVENT_EXPAND, {.cell = cell}, {.cell = cell}, cost, priority};
    if (observer->on_event) observer->on_event(observer->self, &event);
}
