# Copied to the build folder too, so that the program finds them before it is installed.
samples_build_dir = meson.current_build_dir()
samples_dir = pkgdatadir / 'samples'

# The index's source is named for the one kind of key file that xgettext reads.
samples = [fs.copyfile('index.desktop.in', 'index.ini', install: true, install_dir: samples_dir)]
foreach name : [
  'first-steps.paje',
  'heat.paje',
  'imbalance.paje',
  'late-sender.paje',
  'master-after.paje',
  'master-before.paje',
  'phases.paje',
  'slow-host.paje',
]
  samples += fs.copyfile(name, install: true, install_dir: samples_dir)
endforeach
