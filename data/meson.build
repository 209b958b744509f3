subdir('samples')

# Before installation, `meson devenv` points the programs at the build folder's copies.
meson.add_devenv({'MARGAY_DATA_DIR': meson.current_build_dir()})
