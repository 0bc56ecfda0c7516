cmocka = dependency('cmocka', required: false, disabler: true)
expect = files('expect.py')

subdir('support')
subdir('records')
subdir('patterns')
subdir('isel')
subdir('cli')
subdir('kit')
