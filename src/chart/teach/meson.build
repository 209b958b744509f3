chart_sources += files('mg-view-model.c')
