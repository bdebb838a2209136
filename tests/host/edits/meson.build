foreach name : ['editor', 'tools']
  model_tests += {name: files(name + '.c')}
endforeach
foreach name : ['editing', 'blocking_out']
  window_tests += {name: files(name + '.c')}
endforeach
