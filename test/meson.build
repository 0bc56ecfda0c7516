cmocka = dependency('cmocka', required: false, disabler: true)

subdir('support')
subdir('records')
subdir('patterns')
subdir('isel')
subdir('kit')
