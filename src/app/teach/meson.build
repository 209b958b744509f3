app_sources += files(
  'mg-lesson-panel.c',
  'mg-lesson-sidebar.c',
  'mg-lessons.c',
  'mg-model-page.c',
  'mg-prose.c',
  'mg-workings-sheet.c',
)
