# The PlatformIO library. Its settings are definitions in the project's build_flags.
set(library ${stage}/platformio)
ferrule_write_tree(${library} "#ifdef ESP_PLATFORM
#error \"On an ESP32, use Ferrule's ESP-IDF component, which shares the hardware with Wi-Fi\"\n#endif")
ferrule_add_documents(${library})
configure_file(${CMAKE_CURRENT_LIST_DIR}/library.json.in ${library}/library.json @ONLY)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/example/ DESTINATION ${library}/examples/first)
file(COPY common/example/ DESTINATION ${library}/examples/first/src)
