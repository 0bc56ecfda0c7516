# What a host needs in order to serve any generated selector.
engine_public_headers = files('selector.h', 'target.h')

generator_sources += custom_target(
  input: engine_public_headers + files(
    'checks.h',
    'effects.h',
    'format.h',
    'hooks.h',
    'host.h',
    'keys.h',
    'miss.h',
    'programs.h',
    'recipes.h',
    'search.h',
    'select.h',
    'shapes.h',
    'state.h',
    'steps.h',
    'trace.h',
    'trial.h',
  ),
  output: 'engine.c',
  command: embed + ['embedded_engine', '', '@INPUT@'],
)
