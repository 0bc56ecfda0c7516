generator_sources += files('details.c', 'fields.c', 'json.c', 'json_values.c', 'listing.c')
