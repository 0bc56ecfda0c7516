generator_sources += files('details.c', 'json.c', 'json_values.c', 'listing.c', 'window.c')
