test('support', executable('support_test', 'support_test.c', dependencies: [cmocka, generator_dep]))
