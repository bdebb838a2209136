/* Every command. Each is defined in the file of its name. */
#pragma once

#include "cli/common/command.h"

extern const BnCommand bn_build_command, bn_patches_command, bn_probe_command, bn_route_command,
    bn_reach_command, bn_play_command, bn_times_command, bn_check_command, bn_diff_command,
    bn_plan_command, bn_export_command, bn_convert_command, bn_watch_command, bn_edit_command,
    bn_sectors_command, bn_setup_command, bn_overlay_command;
