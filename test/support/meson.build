test('support', executable('support_test', 'support_test.c', dependencies: [cmocka, generator_dep]))
test(
  'front end',
  executable('front_end_test', 'front_end_test.c', dependencies: [cmocka, generator_dep]),
)
