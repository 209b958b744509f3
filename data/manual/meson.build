# These are made by running the programs, which a cross build cannot do.
man_pages = []
completions = []
if not meson.can_run_host_binaries()
  subdir_done()
endif

from_help = find_program('from-help')
programs = {'margay-cli': margay_cli}
if gui
  programs += {'margay': margay_app}
endif

# In a sanitizer's build, leaks are for the tests to report.
help_env = {'LSAN_OPTIONS': 'detect_leaks=0'}

foreach name, program : programs
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [from_help, 'man', program.full_path(), '@INPUT@'],
    depends: program,
    env: help_env,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  completions += custom_target(
    name + '-completion',
    input: 'completion.bash.in',
    output: name,
    command: [from_help, 'completion', program.full_path(), '@INPUT@'],
    depends: program,
    env: help_env,
    capture: true,
    install: true,
    install_dir: datadir / 'bash-completion/completions',
  )
endforeach
