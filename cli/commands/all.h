#pragma once

#include "cli/command.h"

namespace hearsay::cli {

Command check_command();
Command content_command();
Command describe_command();
Command diff_command();
Command export_command();
Command fork_command();
Command import_command();
Command info_command();
Command inspect_command();
Command log_command();
Command manual_command();
Command play_command();
Command repl_command();
Command serve_command();
Command show_command();
Command sift_command();
Command simulate_command();
Command sweep_command();
Command tell_command();
Command verify_command();
Command why_command();

}  // namespace hearsay::cli
