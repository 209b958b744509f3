subdir('generator')
subdir('import')
subdir('model')
subdir('aggregate')
subdir('findings')
subdir('chart')
if gui
  subdir('app')
endif
