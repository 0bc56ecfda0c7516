generator_sources += files('details.c', 'fields.c', 'json.c', 'listing.c')
