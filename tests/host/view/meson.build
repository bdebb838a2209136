foreach name : ['camera', 'level']
  model_tests += {name: files(name + '.c')}
endforeach
