#include "command.h"

extern const command list_command, gen_command, convert_command, info_command, solve_command, field_command,
    trace_command, check_command, bench_command, merge_command, report_command, init_command, duel_command,
    compare_command, history_command, calibrate_command, export_command, lab_list_command, lab_new_command,
    lab_grade_command, lab_package_command, manual_command, worker_command;

static const command *const commands[] = {
    &list_command,        &gen_command,    &convert_command,  &info_command,    &solve_command,
    &field_command,       &trace_command,  &check_command,    &bench_command,   &merge_command,
    &report_command,      &init_command,   &duel_command,     &compare_command, &history_command,
    &calibrate_command,   &export_command, &lab_list_command, &lab_new_command, &lab_grade_command,
    &lab_package_command, &manual_command, &worker_command,
};

const command *command_at(size_t index) { return index < COUNT_OF(commands) ? commands[index] : NULL; }
