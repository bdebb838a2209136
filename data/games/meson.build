foreach game : ['general', 'quake']
  install_subdir(game, install_dir: get_option('datadir') / 'brushnav' / 'games')
endforeach
