import_sources += files('mg-cache-folder.c', 'mg-cache.c', 'mg-sealed-file.c')
