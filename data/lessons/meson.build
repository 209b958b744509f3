# A lesson has the name of its sample. The sources are named for the one kind of key file that
# xgettext reads.
lessons = []
foreach name : [
  'first-steps',
  'heat',
  'imbalance',
  'late-sender',
  'master-after',
  'master-before',
  'phases',
  'slow-host',
]
  lessons += fs.copyfile(
    name + '.desktop.in',
    name + '.lesson',
    install: true,
    install_dir: pkgdatadir / 'lessons',
  )
endforeach
