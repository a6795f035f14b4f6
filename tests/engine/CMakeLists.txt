# The rest of the engine is tried whole, in tests/sim.
tactus_test(engine SOURCES audio_clock_test.cpp LIBRARIES tactus_engine)
