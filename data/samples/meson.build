# Copied to the build folder too, so that the program finds them before it is installed.
samples_build_dir = meson.current_build_dir()
samples = []
foreach name : [
  'first-steps.paje',
  'heat.paje',
  'imbalance.paje',
  'index.ini',
  'late-sender.paje',
  'master-after.paje',
  'master-before.paje',
  'phases.paje',
  'slow-host.paje',
]
  samples += import('fs').copyfile(name, install: true, install_dir: pkgdatadir / 'samples')
endforeach
