generator_sources += files(
  'listing.c',
)
