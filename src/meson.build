# Each layer is a library that may use only those listed before it.
subdir('util')
subdir('trace')
subdir('import')
subdir('model')
subdir('aggregate')
subdir('analysis')
subdir('chart')
subdir('cli')
if gui
  subdir('app')
endif
