#pragma once

#include "command.h"

extern const char program_summary[], exit_status_summary[];

/* In the order of --help. NULL past the end. */
const command *command_at(size_t index);
