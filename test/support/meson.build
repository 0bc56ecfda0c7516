foreach name : ['support', 'front_end', 'provenance']
  test(
    name.replace('_', ' '),
    executable(name + '_test', name + '_test.c', dependencies: [cmocka, generator_dep]),
  )
endforeach
