# find_package(bitperm) defines bitperm_enable(TARGET [ARGUMENT...]), which
# compiles and links TARGET with the plugin if one is installed for the project's
# compiler.  An ARGUMENT is such as report=missed.

include(CheckCSourceCompiles)
include(CheckCXXSourceCompiles)

# Each installed plugin has a file here that holds its path.
file(GLOB bitperm_records "${CMAKE_CURRENT_LIST_DIR}/*.path")
set_property(GLOBAL PROPERTY bitperm_records "${bitperm_records}")

function(bitperm_find language result)
  get_property(records GLOBAL PROPERTY bitperm_records)
  # Clang would load the file without complaint, so ask for the attribute.
  set(program "#if !__has_attribute (no_bitperm)\n#error\n#endif\nint main (void) { return 0; }")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET TRUE)
  foreach(record IN LISTS records)
    file(STRINGS "${record}" plugin)
    string(MAKE_C_IDENTIFIER "BITPERM_${language}_${plugin}" works)
    set(CMAKE_REQUIRED_DEFINITIONS "\"-fplugin=${plugin}\"")
    if(language STREQUAL "C")
      check_c_source_compiles("${program}" ${works})
    else()
      check_cxx_source_compiles("${program}" ${works})
    endif()
    if(${works})
      set(${result} "${plugin}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

function(bitperm_enable target)
  foreach(language C CXX)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
      continue()
    endif()
    bitperm_find(${language} plugin)
    if(plugin)
      # GCC wants the arguments after the plugin.
      set(arguments ${ARGN})
      list(TRANSFORM arguments PREPEND -fplugin-arg-bitperm-)
      foreach(flag "-fplugin=${plugin}" ${arguments})
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
        target_link_options(${target} PRIVATE "$<$<LINK_LANGUAGE:${language}>:${flag}>")
      endforeach()
    else()
      message(STATUS "bitperm: no installed plugin loads in ${CMAKE_${language}_COMPILER}; building ${target} without it")
    endif()
  endforeach()
endfunction()
