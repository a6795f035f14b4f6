tactus_test(timeline SOURCES event_cursor_test.cpp LIBRARIES rapidcheck)
