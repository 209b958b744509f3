test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
}

subdir('support')
subdir('bench')
subdir('util')
subdir('trace')
subdir('import')
subdir('model')
subdir('aggregate')
subdir('analysis')
subdir('chart')
subdir('cli')
subdir('data')
if gui
  subdir('app')
endif
subdir('fuzz')
