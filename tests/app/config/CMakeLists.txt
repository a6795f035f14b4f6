tactus_test(settings SOURCES settings_test.cpp LIBRARIES tactus_config tactus_scratch)
