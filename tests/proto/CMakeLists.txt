tactus_test(proto SOURCES proto_test.cpp LIBRARIES tactus_proto PkgConfig::LIBLO rapidcheck)
