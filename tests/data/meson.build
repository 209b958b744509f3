test(
  'samples',
  executable('test-samples', 'test-samples.c', dependencies: import_dep),
  args: samples_build_dir,
  depends: samples,
  env: test_env,
  protocol: 'tap',
  suite: 'data',
)

if man_pages.length() > 0
  test(
    'manual',
    find_program('test-manual'),
    args: meson.project_build_root() / 'data/manual',
    depends: man_pages + completions,
    protocol: 'tap',
    suite: 'data',
  )
endif

update_po = find_program(po_dir / 'update')
test('potfiles', update_po, args: '--check-files', suite: 'data')
test('translations', update_po, args: '--check-languages', suite: 'data')

if gui
  test(
    'mime',
    executable('test-mime', 'test-mime.c', dependencies: test_support_dep),
    args: mime_file,
    env: test_env,
    protocol: 'tap',
    suite: 'data',
  )

  desktop_file_validate = find_program('desktop-file-validate', required: false, disabler: true)
  test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'data')

  if find_program('appstreamcli', required: false).found()
    test(
      'metainfo',
      find_program('validate-metainfo'),
      args: [metainfo_file, meson.project_version()],
      suite: 'data',
    )
  endif
endif
