analysis_sources += files('mg-attempt.c', 'mg-lesson.c', 'mg-workings.c')
