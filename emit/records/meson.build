generator_sources += files('details.c', 'json.c', 'listing.c')
