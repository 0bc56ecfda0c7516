generator_sources += files('details.c', 'json.c', 'json_values.c', 'listing.c', 'readable.c', 'why.c', 'why_subject.c', 'window.c', 'write_behind.c')
