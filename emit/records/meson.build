generator_sources += files('json.c', 'listing.c')
