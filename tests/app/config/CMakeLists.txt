tactus_test(settings SOURCES settings_test.cpp trims_test.cpp LIBRARIES tactus_config tactus_scratch)
