# What a host needs in order to serve any generated selector.
engine_public_headers = files('selector.h', 'target.h')

generator_sources += custom_target(
  input: engine_public_headers + files(
    'code/arithmetic.h',
    'checks.h',
    'code/code.h',
    'effects.h',
    'expand.h',
    'format.h',
    'hooks.h',
    'host.h',
    'keys.h',
    'mismatch.h',
    'interpreter.h',
    'emit.h',
    'search.h',
    'select.h',
    'match.h',
    'state.h',
    'code/subtarget.h',
    'operations.h',
    'trace.h',
    'attempt.h',
    'contests/rules.h',
    'contests/cost.h',
    'contests/contest.h',
    'contests/inner_searches.h',
  ),
  output: 'engine.c',
  command: embed + ['embedded_engine', '', '@INPUT@'],
)
