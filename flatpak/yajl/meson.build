# Builds yajl's streaming parser and generator; its own build files do not run under CMake 4.
project('yajl', 'c', version: '2.1.0', default_options: ['buildtype=release', 'c_std=gnu99'])

headers = files('src/api/yajl_common.h', 'src/api/yajl_gen.h', 'src/api/yajl_parse.h')

# The public headers include one another as <yajl/...>.
run_command('ln', '-sfn', 'api', 'src/yajl', check: true)

yajl = shared_library(
  'yajl',
  'src/yajl.c',
  'src/yajl_alloc.c',
  'src/yajl_buf.c',
  'src/yajl_encode.c',
  'src/yajl_gen.c',
  'src/yajl_lex.c',
  'src/yajl_parser.c',
  include_directories: 'src',
  dependencies: meson.get_compiler('c').find_library('m'),
  version: meson.project_version(),
  install: true,
)

install_headers(headers, subdir: 'yajl')
install_data('COPYING', install_dir: get_option('datadir') / 'licenses/yajl')
import('pkgconfig').generate(yajl, subdirs: ['.', 'yajl'])
