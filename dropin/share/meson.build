# Ferry, as vkd3d-proton's subproject `dxil-spirv`. This file takes the place of that subproject's own,
# with the folder that it came from beside it as `ferry`. The header stays the subproject's.
project('dxil-spirv', 'c', version : '@API_VERSION@', meson_version : '>= 0.51')

compiler = meson.get_compiler('c')
header = include_directories('.')

api = []
foreach part : ['MAJOR', 'MINOR']
  api += compiler.get_define('DXIL_SPV_API_VERSION_' + part,
    prefix : '#include "dxil_spirv_c.h"', include_directories : header).to_int()
endforeach
ours = meson.project_version().split('.')
if api[0] != ours[0].to_int()
  error('dxil_spirv_c.h is of version @0@, but Ferry implements @1@'.format(api[0], meson.project_version()))
elif api[1] > ours[1].to_int()
  warning('dxil_spirv_c.h is newer than @0@: Ferry refuses the options that were added since'.format(meson.project_version()))
endif

cpu = host_machine.cpu_family() == 'x86' ? 'i686' : host_machine.cpu_family()
if host_machine.system() == 'windows'
  target = cpu + '-pc-windows-gnu'
  link_args = '@WINDOWS_LIBS@'.split()
else
  target = cpu + '-unknown-linux-gnu'
  # Or a process that loads the result would see the API, and Rust's own symbols.
  link_args = '@LINUX_LIBS@'.split() + ['-Wl,--exclude-libs,libdxil-spirv-c-static.a']
endif

folder = meson.current_source_dir() / 'ferry' / (target == '@OWN_TARGET@' ? '.' : target)
if target not in '@TARGETS@'.split()
  error('This copy of Ferry has no library for @0@. Install it with `--drop-in @0@`.'.format(target))
endif
message('Translating shaders with Ferry @VERSION@, for ' + target)

dxil_spirv_dep = declare_dependency(
  include_directories : header,
  dependencies : compiler.find_library('dxil-spirv-c-static', dirs : folder, static : true),
  # The standard library brings much that the translator never calls.
  link_args : link_args + ['-Wl,--gc-sections'])
