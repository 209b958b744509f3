foreach name : ['lesson', 'workings']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [analysis_dep, test_support_dep]),
    depends: samples,
    env: test_env + {
      'MARGAY_SAMPLES': samples_build_dir,
      'MARGAY_LESSON_FIXTURE': meson.current_source_dir() / 'version-1.lesson',
    },
    protocol: 'tap',
    suite: 'analysis',
  )
endforeach
