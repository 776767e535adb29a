add_subdirectory(apps)
add_subdirectory(kernels)
ferrule_add_application(exercise SOURCES ${PROJECT_SOURCE_DIR}/tests/sim/board/exercise.cpp)
