foreach name : ['camera', 'level', 'visibility']
  model_tests += {name: files(name + '.c')}
endforeach
