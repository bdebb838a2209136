foreach name : ['map_file']
  model_tests += {name: files(name + '.c')}
endforeach
foreach name : ['window', 'files', 'inspector']
  window_tests += {name: files(name + '.c')}
endforeach
