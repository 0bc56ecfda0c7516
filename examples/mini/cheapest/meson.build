# The same compiler, with selectors that take the cheapest cover.
cheapest_selectors = []
foreach name, description : mini_machines
  cheapest_selectors += custom_target(
    input: description,
    output: [name + '.c', name + '.h'],
    depfile: name + '.d',
    command: generate_mini_selector + ['--cover=cheapest'],
  )
endforeach
cheapest_mini_exe = executable('mini', mini_main, cheapest_selectors, kwargs: mini_settings)
