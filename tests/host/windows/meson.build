foreach name : ['map_file']
  model_tests += {name: files(name + '.c')}
endforeach
foreach name : ['application', 'window', 'files', 'inspector']
  window_tests += {name: files(name + '.c')}
endforeach
