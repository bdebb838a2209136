foreach name : ['editor']
  model_tests += {name: files(name + '.c')}
endforeach
foreach name : ['editing']
  window_tests += {name: files(name + '.c')}
endforeach
