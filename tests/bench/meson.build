subdir('generator')
subdir('import')
subdir('model')
subdir('aggregate')
subdir('chart')
if gui
  subdir('app')
endif
