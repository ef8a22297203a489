cmake_minimum_required(VERSION 3.20...4.0)
project(puzzlehand LANGUAGES CXX)

option(PUZZLEHAND_WERROR "Treat compiler warnings as errors" OFF)
option(PUZZLEHAND_NATIVE_TESTS "Build the sanitized C++ tests instead of the Python modules" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_package(Threads REQUIRED)

if(PUZZLEHAND_NATIVE_TESTS)
  find_package(doctest REQUIRED)
  enable_testing()
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(nanobind CONFIG REQUIRED)
endif()

function(enable_warnings target)
  target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W3,-Wall;-Wextra;-Wshadow>")
  if(PUZZLEHAND_WERROR)
    target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/WX,-Werror>")
  endif()
endfunction()

# native/<game>/ is the engine, its binding/ the Python module and its tests/ the C++ tests.
function(add_game game)
  file(GLOB_RECURSE engine CONFIGURE_DEPENDS native/${game}/*.cpp)
  file(GLOB binding CONFIGURE_DEPENDS native/${game}/binding/*.cpp)
  file(GLOB tests CONFIGURE_DEPENDS native/${game}/tests/*.cpp)
  if(NOT binding)
    return()
  endif()
  list(REMOVE_ITEM engine ${binding} ${tests})

  add_library(${game}_engine OBJECT ${engine})
  target_include_directories(${game}_engine PUBLIC native)
  target_link_libraries(${game}_engine PUBLIC Threads::Threads)
  enable_warnings(${game}_engine)
  # A Baba turn crosses many small files, as do a search and a climb. As one unit they inline into each
  # other and build faster.
  file(GLOB one_unit native/baba/*.cpp native/baba/model/*.cpp native/baba/rules/*.cpp
                     native/baba/turn/*.cpp native/baba/movement/*.cpp)
  set_source_files_properties(${one_unit} PROPERTIES UNITY_GROUP turn)
  file(GLOB one_unit native/${game}/search/*.cpp)
  set_source_files_properties(${one_unit} PROPERTIES UNITY_GROUP search)
  file(GLOB one_unit native/${game}/generate/*.cpp)
  set_source_files_properties(${one_unit} PROPERTIES UNITY_GROUP generate)
  set_target_properties(${game}_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

  if(PUZZLEHAND_NATIVE_TESTS)
    add_executable(${game}_tests ${tests} native/common/test_main.cpp)
    target_link_libraries(${game}_tests PRIVATE ${game}_engine doctest::doctest)
    enable_warnings(${game}_tests)
    add_test(NAME ${game} COMMAND ${game}_tests)
  else()
    nanobind_add_module(${game}_module NB_STATIC NB_SUPPRESS_WARNINGS ${binding})
    target_link_libraries(${game}_module PRIVATE ${game}_engine)
    enable_warnings(${game}_module)
    set_target_properties(${game}_module PROPERTIES OUTPUT_NAME _native
                                                    LIBRARY_OUTPUT_DIRECTORY ${game}
                                                    ARCHIVE_OUTPUT_DIRECTORY ${game})
    install(TARGETS ${game}_module LIBRARY DESTINATION puzzlehand/${game})
  endif()
endfunction()

add_game(baba)
add_game(snowman)
