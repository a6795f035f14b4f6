tactus_test(console SOURCES chart_edit_test.cpp config_text_test.cpp set_list_file_test.cpp
            LIBRARIES tactus_console tactus_scratch Tactus::import)
