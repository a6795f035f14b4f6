tactus_test(verbs SOURCES verbs_test.cpp)
target_compile_definitions(verbs_test PRIVATE TACTUS_MANUAL="${PROJECT_SOURCE_DIR}/docs/commands.md")
