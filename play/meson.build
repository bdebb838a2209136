play = declare_dependency(
  dependencies: plugin,
  link_with: static_library('play',
    'logic/context.c', 'logic/level.c', 'logic/outputs.c', 'logic/state.c', 'logic/traits.c',
    'world/monsters.c', 'world/sight.c', 'world/view.c', 'world/worlds.c',
    'search/losses.c', 'search/player.c', 'search/position.c', 'search/relaxed.c',
    'search/shorten.c', 'search/softlocks.c', 'search/solve.c', 'search/timing.c',
    'findings/cause.c', 'findings/finding.c', 'findings/goals.c', 'findings/players.c',
    'findings/survey.c', 'findings/too_far.c', 'findings/traps.c', 'findings/verdict.c',
    'findings/wiring.c',
    'questions/banding.c', 'questions/stages.c', 'questions/time_bands.c',
    'questions/time_field.c',
    'playtest.c',
    dependencies: plugin, gnu_symbol_visibility: 'hidden'))
