# Most of the time of compiling and of linting goes on library headers, so `./dev` reads each target as a few
# large files, which parse them a few times rather than once a source file.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

# GCC takes the files of such a build for headers, in which a file-local type would be suspect.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
