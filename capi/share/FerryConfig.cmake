# Ferry::ferry is libferry. Ferry::extension is only the header of VK_FERRY_shader_dxil.

get_filename_component(_ferry_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_ferry_prefix "${_ferry_prefix}/../../.." ABSOLUTE)
if(NOT TARGET Ferry::ferry)
  add_library(Ferry::ferry SHARED IMPORTED)
  set_target_properties(Ferry::ferry PROPERTIES
    IMPORTED_LOCATION "${_ferry_prefix}/lib/libferry.so.1"
    IMPORTED_SONAME libferry.so.1
    INTERFACE_INCLUDE_DIRECTORIES "${_ferry_prefix}/include")
  add_library(Ferry::extension INTERFACE IMPORTED)
  set_target_properties(Ferry::extension PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_ferry_prefix}/include")
endif()
unset(_ferry_prefix)
