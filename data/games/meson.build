foreach game : [
  'bevy_trenchbroom', 'darkmod', 'doom3', 'func_godot', 'general', 'godot_vmf', 'halflife',
  'halflife2', 'nexuiz', 'quake', 'quake2', 'quake3', 'tf2', 'unvanquished', 'xonotic',
]
  install_subdir(game, install_dir: get_option('datadir') / 'brushnav' / 'games')
endforeach
